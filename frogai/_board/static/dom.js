// Builds elements, and brings the page into line with them. Text only ever becomes text nodes.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(event: any) => unknown} Handler */
/** @typedef {Record<string, string | number | boolean | undefined | Handler>} Attributes */

const TOAST_MS = 8000;
const HANDLERS = ["onclick", "onchange", "oninput", "onpointerenter", "onpointerleave", "onfocus"];

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (typeof value === "function") Reflect.set(element, name, value);
    else element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return "";
  return `${node.tagName} ${node.getAttribute("data-key") ?? node.getAttribute("data-target") ?? ""}`;
}

/**
 * Makes one tree like another by changing only what differs. So the focus, the scroll position, an
 * open fold and half-typed text all stay.
 * @param {Node} old
 * @param {Node} fresh
 */
export function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old instanceof SVGGElement && old.isEqualNode(fresh)) return;
  const isRevalued = old.getAttribute("value") !== fresh.getAttribute("value");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "style" || old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (isRevalued) old.value = fresh.value;
  }
  const chosen = fresh instanceof HTMLSelectElement && fresh.value;
  morphChildren(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = `${chosen}`;
}

/**
 * @param {Element} parent
 * @param {ChildNode[]} freshes
 */
function morphChildren(parent, freshes) {
  const spare = Map.groupBy(parent.childNodes, keyOf);
  const olds = freshes.map((fresh) => spare.get(keyOf(fresh))?.shift());
  for (const unused of [...spare.values()].flat()) unused.remove();
  let next = parent.firstChild;
  for (const [index, fresh] of freshes.entries()) {
    const old = olds[index];
    if (old) morph(old, fresh);
    if (old && old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
  }
}

/** @type {Map<Element, Child[]> | null} What is to be painted once a click is over. */
let postponed = null;

/**
 * Gives an element new contents. While a control is pressed nothing moves, so no click is lost.
 * @param {Element} element
 * @param {Child[]} children
 */
export function paint(element, ...children) {
  if (postponed) postponed.set(element, children);
  else morphChildren(element, [...h("div", {}, ...children).childNodes]);
}

function release() {
  const due = postponed ?? [];
  postponed = null;
  for (const [element, children] of due) paint(element, ...children);
}

/** @type {Element | null} */
let lastClicked = null;

addEventListener("pointerdown", ({ target }) => {
  if (/** @type {Element} */ (target).closest("button, a, summary, .toggle, .radios")) {
    postponed ??= new Map();
  }
});
for (const kind of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(kind, () => setTimeout(release));
}
// Two clicks are aimed at a scene that has gone: the second of a double-click, and one on a control
// that stayed only because it was pressed.
addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, a, .target");
    if (control) release();
    const repeats = control === lastClicked && control?.closest(".repeats");
    const isSecond = event.detail > 0 && event.detail % 2 === 0 && !repeats;
    if (control && (isSecond || !control.isConnected)) {
      event.stopPropagation();
      event.preventDefault();
    }
    lastClicked = control;
  },
  { capture: true },
);

/** @param {string} markup One of the server's pictures. */
export function picture(markup) {
  return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : undefined);
  const onclick = () => action();
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * @param {[string | number, string][]} options Each value with its label.
 * @param {string | number} chosen
 * @param {(value: string) => unknown} change
 * @param {Attributes} attributes
 */
export function select(options, chosen, change, attributes = {}) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", { onchange: ({ target }) => change(target.value), ...attributes }, ...items);
}

/**
 * @param {string} legend
 * @param {[string | number, string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} change
 */
export function radios(legend, options, chosen, change) {
  const labels = options.map(([value, label]) => {
    const onchange = () => change(`${value}`);
    const input = h("input", { type: "radio", name: legend, checked: value === chosen, onchange });
    return h("label", {}, input, h("span", {}, label));
  });
  const parts = [h("legend", {}, legend), h("div", {}, ...labels)];
  return h("fieldset", { class: "radios", "data-key": legend }, ...parts);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  /** @type {Handler} */
  const onchange = ({ target }) => change(target.checked);
  const input = h("input", { type: "checkbox", role: "switch", checked, onchange });
  return h("label", { class: "toggle", "data-key": label }, input, label);
}

/**
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(summary, ...children) {
  return h("details", { "data-key": summary }, h("summary", {}, summary), ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** @param {Child[]} children */
export function small(...children) {
  return h("p", { class: "small" }, ...children);
}

/** @param {string} text */
export function capitalized(text) {
  return text.replace(/^./gm, (first) => first.toUpperCase());
}

/** @param {{name: string, colour: string}} player */
export function nameTag({ name, colour }) {
  const dot = svg("circle", { r: 1, fill: colour });
  const icon = svg("svg", { viewBox: "-1 -1 2 2", "aria-hidden": "true" }, dot);
  return h("span", { class: "name" }, icon, capitalized(name));
}

/**
 * Opens a dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const close = button("×", () => element.close(), { class: "close", "aria-label": "Close" });
  const element = h("dialog", { "aria-label": title }, h("h2", {}, title), ...children, close);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Asks a question in a dialog, with a button for each answer.
 * @param {string} title
 * @param {[string, () => unknown][]} answers
 * @param {Child[]} children
 */
export function ask(title, answers, ...children) {
  const buttons = answers.map(([label, action], index) =>
    button(label, () => Promise.resolve(element.close()).then(action), {
      class: !index && "primary",
    }),
  );
  const element = dialog(title, ...children, row(...buttons));
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

let toastTimer = 0;

/** @param {Child[]} children With none, the last message goes. */
export function toast(...children) {
  clearTimeout(toastTimer);
  byId("toast").replaceChildren(...children.flatMap((child) => child || []));
  byId("toast").hidden = !children.length;
  if (children.length) toastTimer = setTimeout(toast, TOAST_MS);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function cardText(name, text) {
  const lines = text.split("\n").filter((line) => line !== name);
  return h("span", { class: "card-text" }, ...lines.map((line) => h("span", {}, line)));
}
