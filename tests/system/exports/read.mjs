// Reads an export with an engine that is not ours, and prints what that found as JSON.
//   node read.mjs lint process.bpmn | decide decisions.dmn < cases.json | traces log.xes
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const [command, file] = process.argv.slice(2);
const xml = readFileSync(file, "utf8");

const commands = {
  async lint() {
    const { BpmnModdle } = await import("bpmn-moddle");
    const { Linter } = require("bpmnlint");
    const Resolver = require("bpmnlint/lib/resolver/node-resolver");
    const { rootElement, warnings } = await new BpmnModdle().fromXML(xml);
    const linter = new Linter({ config: { extends: "bpmnlint:recommended" }, resolver: new Resolver({ require }) });
    const reports = Object.values(await linter.lint(rootElement)).flat();
    return [...warnings, ...reports].map(({ id, message }) => `${id}: ${message}`);
  },

  // Each case is a decision's label, and each input's value by its label. A date comes as {date: "..."} or {time: "..."}.
  async decide() {
    const { DmnModdle } = await import("dmn-moddle");
    const { evaluate, unaryTest, date } = await import("feelin");
    const elements = (await new DmnModdle().fromXML(xml)).rootElement.drgElement;
    return JSON.parse(readFileSync(0, "utf8")).map(({ decision, inputs }) => {
      const data = elements.filter(({ label }) => label in inputs);
      const typed = (value) =>
        value?.time ? evaluate(`date and time("${value.time}")`).value : value?.date ? date(value.date) : value;
      const context = Object.fromEntries(data.map(({ name, label }) => [name, typed(inputs[label])]));
      const table = elements.find(({ label }) => label === decision).decisionLogic;
      const cells = table.input.map(({ inputExpression }) => evaluate(inputExpression.text, context).value);
      const passes = ({ text }, column) => unaryTest(text, { ...context, "?": cells[column] }).value === true;
      const hits = table.rule.filter((rule) => rule.inputEntry.every(passes));
      const branches = new Set(hits.map((rule) => evaluate(rule.outputEntry[0].text).value));
      if (branches.size > 1) throw new Error(`the hit policy ANY is broken by ${JSON.stringify(inputs)}`);
      return [...branches][0] ?? null;
    });
  },

  traces() {
    const { XesImporter } = require("pm4js/pm4js/objects/log/importer/xes/importer.js");
    const values = ({ attributes }) => Object.fromEntries(Object.entries(attributes).map(([key, { value }]) => [key, value]));
    return XesImporter.apply(xml).traces.map((trace) => ({ ...values(trace), events: trace.events.map(values) }));
  },
};

console.log(JSON.stringify(await commands[command]()));
