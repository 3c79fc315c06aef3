// Builds elements. Text only ever becomes text nodes.

/** @import {Player} from "./types.js" */
/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

const TOAST_MS = 7000;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : `${value}`);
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
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => action());
  return element;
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
  const element = h("select", attributes, ...items);
  element.addEventListener("change", () => change(element.value));
  return element;
}

/**
 * @param {string} legend
 * @param {[string | number, string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} change
 */
export function radios(legend, options, chosen, change) {
  const labels = options.map(([value, label]) => {
    const key = `${legend} ${value}`;
    const checked = value === chosen;
    const input = h("input", { type: "radio", name: legend, checked, "data-key": key });
    input.addEventListener("change", () => change(`${value}`));
    return h("label", {}, input, h("span", {}, label));
  });
  return h("fieldset", { class: "radios" }, h("legend", {}, legend), h("div", {}, ...labels));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked, "data-key": label });
  input.addEventListener("change", () => change(input.checked));
  return h("label", { class: "toggle" }, input, label);
}

/**
 * A part that opens and closes, and stays as it was left when it is repainted.
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(summary, ...children) {
  return h("details", { "data-fold": summary }, h("summary", {}, summary), ...children);
}

/** @param {string} text */
export function capitalized(text) {
  return text.replace(/^./gm, (first) => first.toUpperCase());
}

/** @param {Player} player */
export function nameTag(player) {
  const dot = svg(
    "svg",
    { viewBox: "-1 -1 2 2", "aria-hidden": "true" },
    svg("circle", { r: 1, fill: player.colour }),
  );
  return h("span", { class: "name" }, dot, capitalized(player.name));
}

/** @param {Element} element */
function keyOf(element) {
  return (
    element.getAttribute("data-key") ?? element.getAttribute("aria-label") ?? element.textContent
  );
}

/**
 * Replaces an element's contents, and keeps the focus and the open folds. If nothing differs the
 * old contents stay, so that a click which has begun is not lost.
 * @param {Element} element
 * @param {Child[]} children
 */
export function repaint(element, ...children) {
  const fresh = filled(/** @type {Element} */ (element.cloneNode()), {}, children);
  const opened = [...element.querySelectorAll("details[open]")].map((old) =>
    old.getAttribute("data-fold"),
  );
  for (const details of fresh.querySelectorAll("details")) {
    details.open ||= opened.includes(details.getAttribute("data-fold"));
  }
  if (fresh.isEqualNode(element)) return;
  const active = document.activeElement;
  const key = active && element.contains(active) ? keyOf(active) : null;
  element.replaceChildren(...fresh.childNodes);
  const controls = /** @type {NodeListOf<HTMLElement>} */ (
    element.querySelectorAll("a, button, input, select, summary")
  );
  [...controls].find((control) => keyOf(control) === key)?.focus({ preventScroll: true });
}

/**
 * Makes one tree like another by changing only what differs, which spares the browser most of a
 * layout. Listeners stay where they were, so the tree should have none below its root.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName)) {
    return old.replaceWith(fresh);
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [index, child] of olds.entries()) {
    if (index < freshes.length) morph(child, freshes[index]);
    else child.remove();
  }
  old.append(...freshes.slice(olds.length));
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
  const buttons = answers.map(([label, action]) =>
    button(
      label,
      () => {
        element.close();
        action();
      },
      { class: "primary" },
    ),
  );
  const element = dialog(title, ...children, h("div", { class: "row" }, ...buttons));
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.textContent = capitalized(text);
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    element.hidden = true;
  }, TOAST_MS);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function cardText(name, text) {
  const lines = text.split("\n").filter((line) => line !== name);
  return h("span", { class: "card-text" }, ...lines.map((line) => h("span", {}, line)));
}
