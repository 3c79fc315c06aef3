// The list of moves, and the ways of stepping through it.

/** @import {Child} from "./dom.js" */
/** @import {Match} from "./match.js" */

import { button, h, morph, nameTag, repaint, svg } from "./dom.js";

/** @type {[string, string, string, (match: Match) => number | null][]} */
const STEPS = [
  ["Home", "First move", "M5 4v12M15 4l-7 6 7 6", () => 0],
  ["ArrowLeft", "Previous move", "M13 4l-7 6 7 6", ({ scene }) => scene.previous],
  ["ArrowRight", "Next move", "M7 4l7 6-7 6", ({ scene }) => scene.next],
  ["End", "Last move", "M15 4v12M5 4l7 6-7 6", () => null],
];

/**
 * First, previous, next and last.
 * @param {Match} match
 */
export function stepButtons(match) {
  const { at, total } = match.scene;
  return STEPS.map(([, label, outline, place], index) => {
    const icon = svg(
      "svg",
      { viewBox: "0 0 20 20", "aria-hidden": "true" },
      svg("path", { d: outline }),
    );
    return button(icon, () => match.goTo(place(match)), {
      class: "step",
      title: label,
      "aria-label": label,
      "aria-disabled": `${at === (index < 2 ? 0 : total)}`,
    });
  });
}

/** @param {Child[]} items */
function logList(...items) {
  return h("ol", { class: "panel log", "aria-label": "Moves" }, ...items);
}

export class Moves {
  #buttons = h("div", { class: "row" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Move number" });
  #list = logList();
  elements = [this.#list, h("section", { class: "panel stepper" }, this.#slider, this.#buttons)];
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    this.#slider.addEventListener("input", () => match.goTo(Number(this.#slider.value)));
    this.#list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) match.goTo(Number(target.value));
    });
    addEventListener("keydown", (event) => this.#onKey(event), { signal: match.signal });
  }

  paint() {
    const match = this.#match;
    const { at, total, log, players } = match.scene;
    repaint(this.#buttons, ...stepButtons(match));
    Object.assign(this.#slider, { max: total, value: at });
    const items = log.map((entry, index) => {
      const isNewMover = entry.seat >= 0 && log[index - 1]?.seat !== entry.seat;
      const attributes = {
        tabindex: -1,
        "aria-current": entry.at === at && "step",
        value: entry.at,
      };
      const step = h("button", attributes, entry.english);
      const isSpoiler = entry.at > at && match.isPlayingBack;
      const kind = entry.seat < 0 ? "luck" : "";
      return (
        !isSpoiler &&
        h("li", { class: kind }, isNewMover ? nameTag(players[entry.seat]) : h("span"), step)
      );
    });
    morph(this.#list, logList(...items));
    const current = /** @type {HTMLElement | null} */ (this.#list.querySelector("[aria-current]"));
    this.#list.scrollTop = (current?.offsetTop ?? 0) - this.#list.clientHeight / 2;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTaken = /** @type {Element} */ (event.target).closest(
      "dialog, select, input:not([type=checkbox])",
    );
    const step = STEPS.find(([key]) => key === event.key);
    if (!step || isTaken || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    this.#match.goTo(step[3](this.#match));
  }
}
