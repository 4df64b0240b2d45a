// Draws a region on a screenshot, by dragging or by its four numbers.

import { on } from "./page.js";

function draw(box) {
  const [left, top, right, bottom] = box;
  const hasArea = box.length === 4 && left < right && top < bottom;
  const sides = hasArea ? { x: left, y: top, width: right - left, height: bottom - top } : { width: 0 };
  for (const [name, value] of Object.entries(sides)) document.querySelector(".drawn")?.setAttribute(name, value);
  for (const input of document.querySelectorAll("[name=box]")) input.value = box.join(", ");
  for (const button of document.querySelectorAll("[data-needs-box]")) button.disabled = !hasArea;
}

on("input", "#box", (input) => draw((input.value.match(/\d+/g) ?? []).map(Number)));

on("pointerdown", ".canvas", (canvas, start) => {
  const { width, height } = canvas.viewBox.baseVal;
  const pixelOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
    return [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)].map(Math.round);
  };
  const [x0, y0] = pixelOf(start);
  start.preventDefault();
  canvas.setPointerCapture(start.pointerId);
  canvas.onpointermove = (event) => {
    const [x, y] = pixelOf(event);
    const box = [Math.min(x0, x), Math.min(y0, y), Math.max(x0, x), Math.max(y0, y)];
    document.getElementById("box").value = box.join(", ");
    draw(box);
  };
  canvas.onlostpointercapture = () => (canvas.onpointermove = null);
});
