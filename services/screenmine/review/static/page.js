// Sends each form without leaving the page, and then shows the parts of the page that have changed.

const note = document.getElementById("note");
const otherTabs = new BroadcastChannel("review");
const GONE = "The review has ended. Every change is saved: run `screenmine review` again to go on.";

export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  });
}

/** The response, or an error with the server's reason. */
async function ask(url, fields) {
  const options = fields && { method: "POST", body: new URLSearchParams(fields) };
  const response = await fetch(url, options).catch(() => null);
  if (!response || response.status === 403) throw new Error(GONE);
  if (!response.ok) throw new Error(response.status === 422 ? await response.text() : "This went wrong. The terminal says why.");
  return response;
}

function say(kind, ...lines) {
  note.hidden = false;
  note.className = kind;
  const paragraphs = lines.filter(Boolean).map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  note.firstElementChild.replaceChildren(...paragraphs);
}

// What the server last sent for each part. One that is the same again keeps its pictures and what was typed.
const partsOf = (page) => [...page.querySelectorAll("[data-part]")];
const sent = new Map(partsOf(document).map((part) => [part.id, part.outerHTML]));
let latestShow = 0;

async function show(url = location.href) {
  const turn = ++latestShow;
  const response = await ask(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latestShow) return;
  if (response.redirected) return location.replace(response.url);
  history.replaceState(null, "", url);
  document.title = page.title;
  const focused = document.activeElement;
  for (const part of partsOf(page).filter((one) => sent.get(one.id) !== one.outerHTML)) {
    sent.set(part.id, part.outerHTML);
    document.getElementById(part.id).replaceWith(part);
  }
  if (!focused.isConnected) document.getElementById(focused.id || "main")?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("shown"));
}

let latestChange = 0;

on("submit", "form", async (form, event) => {
  event.preventDefault();
  if (document.body.ariaBusy) return;
  const turn = ++latestChange;
  document.body.ariaBusy = "true";
  say("", form.dataset.waiting ?? "Working…");
  let lines;
  try {
    const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const { said, effect } = await (await ask(url, new FormData(form))).json();
    otherTabs.postMessage("changed");
    lines = [said, effect];
    say("done", ...lines, effect === undefined ? "" : "Learning the rules…");
  } catch (error) {
    say("refused", error.message === GONE ? "" : "Nothing is changed.", error.message);
  }
  await show().catch(() => {});
  document.body.ariaBusy = null;
  if (lines?.[1] === undefined) return;
  const rules = await ask("effect").then((response) => response.json(), (error) => [error.message]);
  if (turn === latestChange) say("done", ...lines, ...rules);
});

// A form with `data-try` shows what it would do while it is filled in.
let latestTry = 0;

export async function tryOut(form) {
  const turn = ++latestTry;
  const answer = await ask(form.dataset.try, new FormData(form)).then((response) => response.text(), (error) => error);
  if (turn !== latestTry) return;
  form.querySelector("output")[answer instanceof Error ? "textContent" : "innerHTML"] = answer.message ?? answer;
}

on("input", "[data-try='try/split'] [name=text]", (input) => tryOut(input.form));

on("click", "[data-fill]", (chip) => {
  const { text, name } = chip.form.elements;
  if (["", text.value].includes(name.value)) name.value = chip.textContent;
  text.value = chip.textContent;
  tryOut(chip.form);
});

on("click", "a[data-stay]", async (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await show(link.href).catch((error) => say("refused", error.message));
  reveal(link.closest("#stretches") ? "#inspector" : "#stretches [aria-current]");
});

on("click", "#play", () => {
  const video = document.querySelector("video");
  video.previousElementSibling.style.display = "none";
  video.hidden = false;
  video.load();
  video.play().catch(({ name }) => name === "NotSupportedError" && say("refused", "This browser cannot play the video's format."));
});

on("click", "#note button", () => (note.hidden = true));

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select, video") || event.altKey) return;
  const travels = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  const control = document.getElementById(travels ? (event.shiftKey ? "redo" : "undo") : event.key);
  if (event.key === "Escape") note.hidden = true;
  if (!control) return;
  event.preventDefault();
  control.click();
});

/** Beside each other, the event and its frame are both in sight. In one column only the event must be. */
function reveal(selector) {
  const inspector = document.getElementById("inspector");
  const isBeside = inspector && getComputedStyle(inspector).position === "sticky";
  if (isBeside !== (selector === "#inspector")) document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

function markChosenEvent() {
  const row = document.getElementById("inspector")?.dataset.row;
  for (const frame of document.querySelectorAll("#stretches li a")) frame.ariaCurrent = frame.id === `row-${row}` ? "true" : null;
}

document.addEventListener("shown", markChosenEvent);
otherTabs.onmessage = () => show().catch(() => {});
markChosenEvent();
reveal("#stretches [aria-current]");
