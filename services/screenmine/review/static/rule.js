// Puts a rule together from a decision's fields, and has the server count the cases that bear it out.

import { on, tryOut } from "./page.js";

const find = (selector) => document.querySelector(`#builder ${selector}`);
const all = (selector) => [...document.querySelectorAll(`#builder ${selector}`)];
let fields;
let active;

function partsOf(row) {
  const [field, test, value] = row.querySelectorAll("select, input");
  const chosen = fields.get(field.value);
  return { field, test, value, chosen, stated: chosen.tests[test.selectedIndex] };
}

function offerTests(row) {
  const { test, chosen } = partsOf(row);
  test.replaceChildren(...chosen.tests.map(({ text }) => new Option(text)));
  offerValue(row);
}

function offerValue(row) {
  const { value, stated } = partsOf(row);
  Object.assign(value, { type: stated.input || "hidden", value: stated.value });
}

/** Shows the field of the row that was last touched, and sends the rule as it stands. */
function update(row) {
  const form = find("[data-try]");
  const { chosen } = partsOf((active = row));
  for (const figure of all("figure")) figure.hidden = figure.dataset.screen !== chosen.screen;
  for (const spot of all("[data-field]")) spot.classList.toggle("chosen", spot.dataset.field === chosen.id);
  for (const input of all("[name=feature]")) input.value = chosen.id;
  for (const input of all("[name=other]")) input.value = chosen.seen_at;
  find("#chosen").textContent = chosen.name;
  const when = all(".condition").map(partsOf).map(({ chosen: { seen_at }, stated: { feature, operator }, value }) => ({ feature, seen_at, operator, value: value.value }));
  form.elements.when.value = JSON.stringify(when);
  form.elements.name.value = form.elements.at.selectedOptions[0].textContent;
  tryOut(form);
}

function addRow() {
  const row = find("template").content.firstElementChild.cloneNode(true);
  find("#conditions").append(row);
  offerTests(row);
  update(row);
}

function start() {
  if (!find("template") || find(".condition")) return;
  fields = new Map(JSON.parse(find("script").textContent).map((field) => [field.id, field]));
  addRow();
}

on("input", "#builder [data-try]", (_, { target }) => {
  const row = target.closest(".condition") ?? active;
  if (target === partsOf(row).field) offerTests(row);
  if (target === partsOf(row).test) offerValue(row);
  update(row);
});
on("click", "#and", addRow);
on("click", ".condition button", (button) => {
  button.parentElement.remove();
  update(all(".condition").at(-1));
});
on("click", "[data-field]", (spot) => {
  partsOf(active).field.value = spot.dataset.field;
  offerTests(active);
  update(active);
});
document.addEventListener("shown", start);
start();
