// Collects corrections and saves them as YAML. An entry is a value at a place in the file: one that
// is `listed` joins a list there, and any other replaces what stood there.

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function entriesOf(value, at = []) {
  if (Array.isArray(value)) return value.map((item) => ({ at, value: item, listed: true }));
  if (typeof value !== "object") return value ? [{ at, value, listed: false }] : [];
  return Object.entries(value).flatMap(([key, inner]) => entriesOf(inner, [...at, key]));
}

let entries = entriesOf(dataOf("applied"));
let saved = entries;

// JSON is YAML, but for the characters that YAML takes for line breaks or refuses.
const scalar = (value) =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
const key = (name) => (/^[a-z][\w-]*$/.test(name) ? name : scalar(name));

function inline(value) {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object") return scalar(value);
  return `{${Object.entries(value).map(([name, inner]) => `${name}: ${inline(inner)}`).join(", ")}}`;
}

function lines(below, depth = 0) {
  const indent = "  ".repeat(depth);
  return [...Map.groupBy(below, ({ at }) => at[depth])].flatMap(([name, group]) => {
    if (name === undefined) return group.map(({ value }) => `${indent}- ${inline(value)}`);
    const [{ at, value, listed }] = group;
    if (!listed && at.length === depth + 1) return [`${indent}${key(name)}: ${inline(value)}`];
    return [`${indent}${key(name)}:`, ...lines(group, depth + 1)];
  });
}

const yaml = () => ["# For: screenmine mine --corrections", ...lines(entries), ""].join("\n");

function entryOf({ dataset }) {
  return { at: JSON.parse(dataset.add ?? dataset.set), value: JSON.parse(dataset.value), listed: "add" in dataset };
}

const isMade = (entry) => entries.some((other) => same(entry, other));
const undo = (entry) => update(entries.filter((other) => !same(entry, other)));

function contradicts(entry, other) {
  if (same(entry.at, other.at)) return !entry.listed || same(entry.value, other.value);
  const kinds = [entry.at.at(-1), other.at.at(-1)].sort().join();
  const onOneThing = entry.value === other.value && same(entry.at.slice(0, -1), other.at.slice(0, -1));
  return onOneThing && ["prefer,reject", "ignore,start"].includes(kinds);
}

const enter = (entry) => update([...entries.filter((other) => !contradicts(entry, other)), entry]);

function update(next) {
  entries = next;
  const unsaved = !same(entries, saved);
  byId("tray").hidden = !entries.length && !unsaved;
  const count = `${entries.length} correction${entries.length === 1 ? "" : "s"}`;
  byId("tray-note").textContent = unsaved ? `${count}, not saved` : count;
  byId("yaml").textContent = yaml();
  const items = entries.map((entry) => {
    const button = make("button", { onclick: () => (undo(entry), byId("yaml").focus()) }, "Undo");
    return make("li", {}, make("span", {}, `${entry.at.join(" › ")}: ${inline(entry.value)}`), button);
  });
  byId("entries").replaceChildren(...items);
  for (const control of document.querySelectorAll("[data-value]")) control.ariaPressed = isMade(entryOf(control));
}

onClick("[data-value]", (control) => (isMade(entryOf(control)) ? undo : enter)(entryOf(control)));
onClick("#review", () => byId("review-dialog").showModal());
onClick("[data-save]", () => {
  const href = URL.createObjectURL(new Blob([yaml()], { type: "application/yaml" }));
  make("a", { href, download: "corrections.yaml" }).click();
  update((saved = entries));
});
addEventListener("beforeunload", (event) => same(entries, saved) || event.preventDefault());

function ordered(edges) {
  const [x0, y0, x1, y1] = edges.map((edge) => Math.max(Math.round(edge), 0));
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1, Math.min(x0, x1) + 1), Math.max(y0, y1, Math.min(y0, y1) + 1)];
}

const forms = {
  rename: ({ name }, at) => ({ at, value: name, listed: false }),
  pick: ({ value }, at) => ({ at, value, listed: true }),
  merge: ({ into }, _, activity) => ({ at: ["merge"], value: { activities: [into, activity] }, listed: true }),
  split: ({ text, name }, _, activity) => ({ at: ["split"], value: { activity, text, name }, listed: true }),
  cover: ({ box }, _, activity) => ({ at: ["cover"], value: { activity, box: ordered(box.split(",")) }, listed: true }),
};

for (const form of document.querySelectorAll("[data-form]")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const activity = form.closest("[data-activity]")?.dataset.activity;
    const at = JSON.parse(form.dataset.at ?? "[]");
    enter(forms[form.dataset.form](Object.fromEntries(new FormData(form)), at, activity));
  };
}

// Dragging on a screen's picture fills in the region to cover.
function offerDragging(card) {
  const picture = card.querySelector("svg");
  const outline = picture.appendChild(document.createElementNS(picture.namespaceURI, "rect"));
  outline.classList.add("region");
  const place = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    return [x, y];
  };
  picture.onpointerdown = (down) => {
    if (!card.querySelector("details").open) return;
    picture.setPointerCapture(down.pointerId);
    const from = place(down);
    picture.onpointermove = (move) => {
      const [x, y, right, bottom] = ordered([...from, ...place(move)]);
      card.querySelector("[name=box]").value = [x, y, right, bottom].join(", ");
      for (const pair of Object.entries({ x, y, width: right - x, height: bottom - y })) outline.setAttribute(...pair);
    };
  };
  picture.onlostpointercapture = () => (picture.onpointermove = null);
}

for (const card of document.querySelectorAll("[data-activity]")) {
  if (card.querySelector("svg")) offerDragging(card);
  // Filled on demand: a list of all screens under each screen would grow with the square of their number.
  card.querySelector("details").ontoggle = () => {
    const others = [...byId("activities").options].filter(({ value }) => value !== card.dataset.activity);
    card.querySelector("[name=into]").replaceChildren(...others.map((option) => option.cloneNode(true)));
  };
}

update(entries);
