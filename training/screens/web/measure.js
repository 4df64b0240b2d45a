// Reports where the labelled elements and the lines of text stand, in screen pixels.
// An element is labelled by data-type. Whatever has the class "over" covers all that precedes it.

const canvas = document.createElement("canvas").getContext("2d");
const BOXED_BY_INK = ["checkbox", "radio", "toggle", "icon", "rating", "slider"];
const rounded = (r) => [r.left, r.top, r.right, r.bottom].map(Math.round);

function clipOf(element, known) {
  if (element === document.body) return [0, 0, innerWidth, innerHeight];
  if (!known.has(element)) {
    let clip = clipOf(element.parentElement, known);
    if (getComputedStyle(element).overflowX !== "visible") {
      const own = rounded(innerRect(element));
      clip = clip.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, own[i]));
    }
    known.set(element, clip);
  }
  return known.get(element);
}

function innerRect(element) {
  const { left, top } = element.getBoundingClientRect();
  const zoom = element.currentCSSZoom;
  const { clientLeft, clientTop, clientWidth, clientHeight } = element;
  return new DOMRect(left + clientLeft * zoom, top + clientTop * zoom, clientWidth * zoom, clientHeight * zoom);
}

function metricsOf(text, element) {
  const style = getComputedStyle(element);
  const size = parseFloat(style.fontSize) * element.currentCSSZoom;
  canvas.font = `${style.fontStyle} ${style.fontWeight} ${size}px ${style.fontFamily}`;
  return canvas.measureText(text);
}

function cased(text, element) {
  const transform = getComputedStyle(element).textTransform;
  if (transform === "capitalize") return text.replace(/(^|\s)\S/g, (start) => start.toUpperCase());
  return transform === "uppercase" ? text.toUpperCase() : text;
}

// The stretches of a text node that stand on one line with no wide gap between their words.
function stretches(node) {
  const range = document.createRange();
  const rectsOf = (start, end) => (range.setStart(node, start), range.setEnd(node, end), [...range.getClientRects()]);
  const whole = rectsOf(0, node.length).length === 1;
  const found = [];
  for (const match of node.data.matchAll(whole ? /\S+( \S+)*/g : /\S+/g)) {
    const end = match.index + match[0].length;
    const rects = rectsOf(match.index, end);
    for (const rect of rects) {
      const last = found.at(-1);
      if (last && last.top === rect.top && match.index === last.end + 1) {
        Object.assign(last, { end, right: Math.max(last.right, rect.right), left: Math.min(last.left, rect.left) });
      } else {
        found.push({ start: match.index, end, left: rect.left, top: rect.top, right: rect.right });
      }
      found.at(-1).cut ||= rects.length > 1;
    }
  }
  return found;
}

function* linesOfText() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const source = node.parentElement;
    if (!node.data.trim() || source.closest("style, select, textarea, svg")) continue;
    const first = source.getBoundingClientRect();
    if (first.top > innerHeight || first.left > innerWidth) continue;
    for (const { start, end, left, top, right, cut } of stretches(node)) {
      const text = cased(node.data.slice(start, end), source);
      const metrics = metricsOf(text, source);
      const baseline = top + metrics.fontBoundingBoxAscent;
      const box = [
        Math.floor(left - 0.5),
        Math.floor(baseline - metrics.actualBoundingBoxAscent - 1),
        Math.ceil(right + 0.5),
        Math.ceil(baseline + metrics.actualBoundingBoxDescent + 1),
      ];
      const enabled = !source.closest(":disabled, .disabled");
      yield { source, left, right, baseline, type: source.closest("a") ? "link" : "text", box, text, cut, enabled };
    }
  }
}

// A bold word or an underlined letter does not end a line.
function joined(lines) {
  const found = [];
  for (const line of lines) {
    const last = found.at(-1);
    const run = line.source.closest(".run");
    const gap = last && (line.left - last.right) / (line.box[3] - line.box[1]);
    const follows = run && last?.source.closest(".run") === run && last.type === line.type;
    if (follows && Math.abs(last.baseline - line.baseline) < 2 && gap > -0.1 && gap < 1) {
      last.text += (gap > 0.08 ? " " : "") + line.text;
      last.box = last.box.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, line.box[i]));
      last.right = line.right;
      last.cut ||= line.cut;
    } else {
      found.push(line);
    }
  }
  return found;
}

// The DOM does not say where a native control draws its text, so this gives the room that it has.
function* linesInside(control) {
  const shown = control.value || control.placeholder || "";
  const style = getComputedStyle(control);
  const zoom = control.currentCSSZoom;
  const room = innerRect(control);
  const lines = shown.split("\n");
  for (const [row, text] of lines.entries()) {
    if (!text) continue;
    const box = rounded(room);
    box[0] += Math.max(Math.floor(parseFloat(style.paddingLeft) * zoom) - 2, 0);
    box[2] -= Math.max(Math.floor(parseFloat(style.paddingRight) * zoom) - 2, 0);
    if (control.matches("textarea")) {
      const height = parseFloat(style.lineHeight) * zoom;
      const top = room.top + parseFloat(style.paddingTop) * zoom + row * height;
      [box[1], box[3]] = [Math.round(top), Math.min(Math.round(top + height), box[3])];
    }
    const arrow = control.matches("select") && style.appearance !== "none" ? 22 : 0;
    const padding = (parseFloat(style.paddingLeft) + parseFloat(style.paddingRight) + arrow) * zoom;
    const cut = metricsOf(text, control).width > room.width - padding - 2;
    const masked = control.type === "password" && control.value;
    yield { type: "text", box, text: masked ? "•".repeat(text.length) : text, cut, enabled: !control.disabled };
  }
}

function* controls() {
  for (const source of document.querySelectorAll("[data-type]")) {
    const { type, checked, enabled } = source.dataset;
    const by_ink = BOXED_BY_INK.includes(type) && !source.matches(".framed");
    const native = by_ink ? null : source.querySelector("input, select, textarea");
    const face = by_ink ? source : (source.querySelector(".face") ?? native ?? source);
    const box = rounded(face.getBoundingClientRect());
    yield { source, type, box, by_ink, checked: checked && checked === "True", enabled: enabled !== "False" };
    if (native) for (const line of linesInside(native)) yield { source, ...line };
  }
  for (const source of document.querySelectorAll(".scrolls")) {
    const [outer, inner] = [rounded(source.getBoundingClientRect()), rounded(innerRect(source))];
    const bars = [
      [inner[2], inner[1], outer[2], inner[3]],
      [inner[0], inner[3], inner[2], outer[3]],
    ];
    for (const box of bars.filter(([l, t, r, b]) => Math.min(r - l, b - t) > 5)) {
      yield { source: source.parentElement, type: "scrollbar", box, by_ink: false };
    }
  }
}

function measure() {
  const clips = new Map();
  const covers = [...document.querySelectorAll(".over")].map((over) => [over, rounded(over.getBoundingClientRect())]);
  const above = (source) =>
    covers
      .filter(([over]) => source.compareDocumentPosition(over) & Node.DOCUMENT_POSITION_FOLLOWING)
      .map(([, box]) => box);
  const reports = [...joined(linesOfText()), ...controls()].map(({ source, by_ink = true, ...element }) => {
    const clip = clipOf(source.dataset.type && element.type === source.dataset.type ? source.parentElement : source, clips);
    return { element, by_ink, clip, covers: above(source) };
  });
  return JSON.stringify(reports);
}

function isDark(rootAttributes) {
  const root = document.documentElement;
  for (const name of root.getAttributeNames()) root.removeAttribute(name);
  for (const [name, value] of Object.entries(rootAttributes)) root.setAttribute(name, value);
  document.body.innerHTML = "";
  const [red, green, blue] = getComputedStyle(document.body).color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384;
}

async function show([html, zoom]) {
  document.documentElement.style.zoom = zoom;
  document.body.classList.remove("blank");
  document.body.innerHTML = html;
  document.querySelector("[data-focused]")?.focus({ preventScroll: true, focusVisible: true });
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  return measure();
}

Object.assign(window, { isDark, show });
