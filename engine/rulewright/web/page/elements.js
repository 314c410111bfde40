
const $ = (id) => document.getElementById(id);
const spaced = (name) => name.replaceAll("_", " ");

// Children that are strings become text, never markup.
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children.filter(Boolean));
  return made;
}

const span = (className, text) => element("span", { className }, text);
// Only for the SVG that came with the page, in which all text is escaped.
const icon = (svg) => svg && element("span", { className: "icon", innerHTML: svg, "aria-hidden": true });
const button = (properties, onclick, ...children) => element("button", { type: "button", onclick, ...properties }, ...children);

// The keyboard's focus stays at the same place among the controls.
function refill(parent, children) {
  const controls = () => [...parent.querySelectorAll("button, select")];
  const focused = controls().indexOf(document.activeElement);
  parent.replaceChildren(...children.filter(Boolean));
  controls()[focused]?.focus({ preventScroll: true });
}
