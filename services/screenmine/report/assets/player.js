// Steps through a case, one event at a time.

const plays = dataOf("plays");

function startPlayer() {
  const chooser = byId("play");
  let steps = [];
  let position = 0;

  const describe = (step) => (step.target ? `${step.action} “${step.target}”` : step.action);

  function showPicture(step) {
    const missing = !step.picture && !step.url;
    byId("frame-missing").hidden = !missing;
    byId("frame").style.display = missing ? "none" : "";
    if (missing) return;
    const [width, height] = step.size;
    byId("frame").setAttribute("viewBox", `0 0 ${width} ${height}`);
    byId("frame").ariaLabel = step.activity;
    if (step.url) byId("frame-file").setAttribute("href", step.url);
    else byId("frame-picture").setAttribute("href", `#${step.picture}`);
    byId("frame-click").style.display = step.point ? "" : "none";
    if (step.point) byId("frame-click").setAttribute("transform", `translate(${step.point}) scale(${width / 1920})`);
  }

  function show(wanted) {
    position = Math.min(Math.max(wanted, 0), steps.length - 1);
    const step = steps[position];
    showPicture(step);
    byId("position").value = `${position + 1} of ${steps.length}`;
    byId("narration").replaceChildren(make("b", {}, `${step.activity}: `), `${describe(step)}. ${step.choice}`);
    [...byId("steps").children].forEach((item, index) => (item.ariaCurrent = index === position));
  }

  function play(index) {
    chooser.selectedIndex = index;
    steps = plays[index].steps;
    const items = steps.map((step, n) => {
      const what = make("small", {}, `${describe(step)} · ${step.time}`);
      return make("li", { className: step.choice ? "choice" : "", onclick: () => show(n) }, step.activity, what);
    });
    byId("steps").replaceChildren(...items);
    show(0);
  }

  for (const { name } of plays) chooser.add(new Option(name));
  chooser.onchange = () => play(chooser.selectedIndex);
  byId("previous").onclick = () => show(position - 1);
  byId("next").onclick = () => show(position + 1);
  byId("player").onkeydown = (event) => {
    const wanted = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: steps.length }[event.key];
    if (wanted === undefined || event.target === chooser) return;
    event.preventDefault();
    show(wanted);
  };
  onClick("[data-play]", (button) => {
    play(Number(button.dataset.play));
    byId("next").focus({ preventScroll: true });
    byId("player").scrollIntoView({ block: "center" });
  });
  play(0);
}

if (plays.length) startPlayer();
