// What both pages share: light and dark, printing, and the enlarged screenshot.

const byId = (id) => document.getElementById(id);
const dataOf = (id) => JSON.parse(byId(id).textContent);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function onClick(selector, act) {
  document.addEventListener("click", (event) => {
    const control = event.target.closest(selector);
    if (control) act(control);
  });
}

onClick("#theme", () => {
  const root = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
});

onClick("#print", () => print());

onClick(".enlarge", (button) => {
  byId("lightbox").lastElementChild.replaceChildren(button.firstElementChild.cloneNode(true));
  byId("lightbox").showModal();
});

onClick("#lightbox", (dialog) => dialog.close());

const reading = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      document.querySelector(`nav a[href="#${target.id}"]`).ariaCurrent = isIntersecting;
    }
  },
  { rootMargin: "-20% 0px -79%" },
);
for (const section of document.querySelectorAll("main > section")) reading.observe(section);
