// A robot asks a published routine which way to go, given the screenshots of its case so far.
//
//   node robot.js routines/NAME SCREENSHOT...
//
// It needs only the protos, SCREENMINE_SERVER and SCREENMINE_TOKEN.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

const { SCREENMINE_SERVER: server, SCREENMINE_TOKEN: token, SCREENMINE_CA_FILE: ca } = process.env;
const [name, ...paths] = process.argv.slice(2);

const definition = loadSync("screenmine/v1/routine_service.proto", {
  includeDirs: [fileURLToPath(new URL("../../protos", import.meta.url))],
  enums: String,
});
const { RoutineService } = grpc.loadPackageDefinition(definition).screenmine.v1;
const plain = !ca && /^(127\.0\.0\.1|localhost):/.test(server);
const routines = new RoutineService(
  server,
  plain ? grpc.credentials.createInsecure() : grpc.credentials.createSsl(ca ? readFileSync(ca) : null),
);
const metadata = new grpc.Metadata();
metadata.set("authorization", `Bearer ${token}`);

const request = {
  name,
  events: paths.map((screenshot) => ({ screenshot })),
  screenshots: Object.fromEntries(paths.map((path) => [path, readFileSync(path)])),
};
routines.predict(request, metadata, (error, prediction) => {
  routines.close();
  if (error) {
    console.error(error.message);
    process.exitCode = 1;
    return;
  }
  const { branch = null, rule, reason } = prediction;
  console.log(JSON.stringify({ branch, because: rule?.text, reason }));
});
