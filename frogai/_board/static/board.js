// The picture, and the clicks on it. It knows no game: a choice is made by clicking its path.

/** @import {Board, Choice} from "./types.js" */

import { button, cardText, h, morph, picture, repaint, svg } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOST_CARDS_SPELT_OUT = 4;
const MOST_BOLD_TARGETS = 24;
const MARGIN = 8; // pixels between a popup and the window's edge

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Choice} choice */
function labelOf(choice) {
  return choice.cost ? `${choice.label} (${choice.cost})` : choice.label;
}

/** It sends "click" when the part of a path that has been clicked changes. */
export class BoardView extends EventTarget {
  element = h("div", { class: "board" });
  /** @type {string[]} */
  clicked = [];
  /** The label of an edit that a click makes without asking. */
  brush = "";
  /** @type {Choice[]} */
  #choices = [];
  /** @type {Board["cards"]} */
  #cards = {};
  #markup = "";
  #place = "";
  #isPressed = false;
  #isResting = false;
  #popup = h("div", { class: "popup", hidden: true });
  #choose;

  /**
   * @param {(choice: Choice) => unknown} choose
   * @param {AbortSignal} signal
   */
  constructor(choose, signal) {
    super();
    this.#choose = choose;
    this.element.append(svg("svg"), this.#popup);
    this.element.addEventListener("click", (event) => this.#onClick(event));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("pointerdown", () => {
      this.#isPressed = true;
    });
    for (const kind of ["pointerup", "pointercancel"]) {
      const release = () => {
        this.#isPressed = false;
      };
      addEventListener(kind, release, { signal });
    }
  }

  /**
   * @param {Board} board
   * @param {boolean} isActive Whether its choices can be made now.
   * @param {string} place Clicks so far are kept for as long as this stays the same.
   */
  show(board, isActive, place) {
    this.#choices = isActive ? board.offers.flatMap((offer) => offer.choices) : [];
    this.#cards = board.cards;
    this.#isResting = false;
    if (place !== this.#place || !this.remaining.length) this.clicked = [];
    this.#place = place;
    this.#draw(board.svg);
    this.#showMenu();
  }

  /**
   * Shows the same position with other marks on it, unless that would spoil a click.
   * @param {string} markup
   */
  mark(markup) {
    if (!this.#isPressed && markup !== this.#markup) this.#draw(markup);
  }

  /** Takes no more clicks until the next position is shown. */
  rest() {
    this.#isResting = true;
    this.cancel();
  }

  cancel() {
    this.#setClicked([]);
  }

  /** The choices that begin with what has been clicked. */
  get remaining() {
    return this.#choices.filter(({ path }) =>
      this.clicked.every((id, index) => path[index] === id),
    );
  }

  /** Those that need no further click. */
  get complete() {
    return this.remaining.filter(({ path }) => path.length === this.clicked.length);
  }

  get hasTargets() {
    return this.remaining.some(({ path }) => path.length > this.clicked.length);
  }

  /** @returns {SVGElement[]} */
  get #live() {
    return [.../** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll(".live"))];
  }

  /** Returns whether there was anything to take the focus. */
  focus() {
    const control = this.#popup.querySelector("button") ?? this.#live[0];
    control?.focus({ preventScroll: true });
    return Boolean(control);
  }

  /**
   * A few cards are spelt out on their buttons. Among many, each has its text as a tooltip.
   * @param {Choice[]} choices
   */
  buttons(choices) {
    const spellsOut = choices.filter(({ card }) => card).length <= MOST_CARDS_SPELT_OUT;
    return choices.map((choice) => {
      const card = this.#cards[choice.card];
      const element = button(choice.label, () => this.#make(choice), {
        class: "choice",
        disabled: this.#isResting,
        title: !spellsOut && card,
        "data-key": `${choice.passes} ${choice.text}`,
      });
      if (choice.cost) element.append(h("span", { class: "cost" }, choice.cost));
      if (spellsOut && card) element.append(cardText(choice.card, card));
      return element;
    });
  }

  /** @param {Choice} choice */
  #make(choice) {
    this.cancel();
    this.#choose(choice);
  }

  /** @param {string} markup */
  #draw(markup) {
    const focused = document.activeElement?.getAttribute("data-target");
    if (markup !== this.#markup) morph(this.element.children[0], picture(markup));
    this.#markup = markup;
    this.#light();
    this.#live.find((target) => target.dataset.target === focused)?.focus({ preventScroll: true });
  }

  #light() {
    const longer = this.remaining.filter(({ path }) => path.length > this.clicked.length);
    const ahead = Map.groupBy(longer, ({ path }) => path[this.clicked.length]);
    const costs = new Set(longer.map(({ cost }) => cost));
    for (const target of this.element.querySelectorAll(".target")) {
      const id = target.getAttribute("data-target") ?? "";
      const choices = this.#isResting ? undefined : ahead.get(id);
      target.classList.toggle("live", Boolean(choices));
      target.classList.toggle("chosen", this.clicked.includes(id));
      target.querySelector("title")?.remove();
      target.setAttribute("role", choices ? "button" : "none");
      target.setAttribute("aria-hidden", `${!choices}`);
      target.setAttribute("tabindex", "-1");
      const note = target.querySelector(".note");
      if (note) note.textContent = choices && costs.size > 1 ? cheapest(choices) : "";
      if (choices) target.append(svg("title", {}, [...new Set(choices.map(labelOf))].join("\n")));
    }
    this.element.classList.toggle("crowded", ahead.size > MOST_BOLD_TARGETS);
    // One tab stop serves the whole board, and the arrow keys move within it.
    this.#live[0]?.setAttribute("tabindex", "0");
  }

  /** @param {string[]} clicked */
  #setClicked(clicked) {
    this.clicked = clicked;
    this.#light();
    this.#showMenu();
    this.dispatchEvent(new Event("click"));
  }

  /** @param {Element} target */
  #press(target) {
    const id = target.getAttribute("data-target") ?? "";
    if (!target.classList.contains("live")) {
      const startsAnother =
        id !== this.clicked[0] && this.#choices.some(({ path }) => path[0] === id);
      if (!startsAnother) return this.cancel();
      this.clicked = [];
    }
    this.clicked = [...this.clicked, id];
    const { remaining, complete } = this;
    const sure =
      remaining.length === 1 ? complete[0] : complete.find(({ label }) => label === this.brush);
    return sure ? this.#make(sure) : this.#setClicked(this.clicked);
  }

  /** When only a choice of buttons is left, they are offered where the click was. */
  #showMenu() {
    const anchor = [...this.element.querySelectorAll(".chosen")].find(
      (target) => target.getAttribute("data-target") === this.clicked.at(-1),
    );
    if (!anchor || this.hasTargets) return this.#pop(null);
    return this.#pop(anchor, ...this.buttons(this.complete));
  }

  /**
   * @param {Element | null} anchor
   * @param {Node[]} children
   */
  #pop(anchor, ...children) {
    repaint(this.#popup, ...children);
    this.#popup.hidden = !anchor;
    if (!anchor) return;
    const { bottom, top } = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.#popup;
    const x = Math.min(centreOf(anchor).x - width / 2, innerWidth - width - MARGIN);
    const y = bottom + height + MARGIN < innerHeight ? bottom + 4 : top - height - 4;
    this.#popup.style.left = `${Math.max(MARGIN, x)}px`;
    this.#popup.style.top = `${Math.max(MARGIN, y)}px`;
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    if (event.composedPath().includes(this.#popup)) return;
    // Targets may overlap, so a live one comes before any other under the pointer.
    const under = [
      /** @type {Element} */ (event.target),
      ...document.elementsFromPoint(event.x, event.y),
    ];
    /** @type {(selector: string) => Element | undefined} */
    const find = (selector) => under.flatMap((element) => element.closest(selector) ?? [])[0];
    const target = find(".live") ?? (this.clicked.length ? find(".target") : undefined);
    const card = find("[data-card]");
    const name = card?.getAttribute("data-card") ?? "";
    if (target) return this.#press(target);
    this.cancel();
    if (card && name in this.#cards)
      this.#pop(card, h("strong", {}, name), cardText(name, this.#cards[name]));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target).closest(".live");
    if (!target) return;
    if (event.key in ARROWS) this.#nearest(target, ARROWS[event.key])?.focus();
    else if (event.key === "Enter" || event.key === " ") this.#press(target);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * @param {Element} from
   * @param {[number, number]} direction
   */
  #nearest(from, [dx, dy]) {
    const origin = centreOf(from);
    const distances = this.#live.flatMap((target) => {
      const { x, y } = centreOf(target);
      const along = (x - origin.x) * dx + (y - origin.y) * dy;
      const across = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
      return along > 1 ? [{ target, distance: along + 3 * across }] : [];
    });
    return distances.sort((a, b) => a.distance - b.distance)[0]?.target;
  }
}

/**
 * The least that any of some choices costs, as a bare number.
 * @param {Choice[]} choices
 */
function cheapest(choices) {
  return `${Math.min(...choices.map(({ cost }) => Number.parseInt(cost, 10) || 0)) || ""}`;
}
