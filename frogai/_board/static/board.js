// The pictures, and the clicks on them. It knows no game: a choice is made by clicking its path.

/** @import {Child} from "./dom.js" */
/** @import {Animation, Board, Choice, Pictures} from "./types.js" */

import { playOut } from "./animation.js";
import { button, cardText, h, morph, picture, svg } from "./dom.js";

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

/** @param {Element} target */
function idOf(target) {
  return target.getAttribute("data-target") ?? "";
}

/** @param {Choice} choice */
function costTag({ cost }) {
  return cost && h("span", { class: "cost" }, cost);
}

/**
 * The least that any of some choices costs, as a bare number.
 * @param {Choice[]} choices
 */
function cheapest(choices) {
  return `${Math.min(...choices.map(({ cost }) => Number.parseInt(cost, 10) || 0)) || ""}`;
}

/** It sends "change" when the part of a path that has been clicked changes. */
export class BoardView extends EventTarget {
  #svgs = { svg: svg("svg"), panels: svg("svg") };
  board = h("div", { class: "board" }, this.#svgs.svg);
  panels = h("div", { class: "panels" }, this.#svgs.panels);
  popup = h("div", { class: "popup", hidden: true });
  /** @type {string[]} */
  clicked = [];
  /** The label of an edit that a click makes without asking. */
  brush = "";
  #advised = "";
  /** @type {Choice[]} */
  #choices = [];
  /** @type {Board["cards"]} */
  #cards = {};
  #drawn = { svg: "", panels: "" };
  #place = "";
  #isPressed = false;
  #isByTouch = false;
  #isResting = false;
  #choose;

  /**
   * @param {(choice: Choice) => unknown} choose
   * @param {AbortSignal} signal
   */
  constructor(choose, signal) {
    super();
    this.#choose = choose;
    for (const part of [this.board, this.panels]) {
      part.addEventListener("click", (event) => this.#onClick(event));
      part.addEventListener("keydown", (event) => this.#onKey(event));
      part.addEventListener("pointerdown", (event) => {
        this.#isPressed = true;
        this.#isByTouch = event.pointerType === "touch";
      });
      part.addEventListener("pointerover", (event) => {
        if (event.pointerType !== "touch") this.#point(event.target);
      });
      part.addEventListener("pointerleave", () => this.#point(null));
    }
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
   * @param {Animation | null} animation
   */
  show(board, isActive, place, animation) {
    this.#choices = isActive ? board.offers.flatMap((offer) => offer.choices) : [];
    this.#cards = board.cards;
    this.#isResting = false;
    if (place !== this.#place || !this.remaining.length) this.clicked = [];
    this.#place = place;
    this.board.style.background = board.backdrop;
    this.#draw(board, animation);
    this.#showMenu();
  }

  /**
   * Shows the same position with other marks on it, unless that would spoil a click.
   * @param {Pictures} pictures
   */
  mark(pictures) {
    if (!this.#isPressed && pictures.svg && pictures.svg !== this.#drawn.svg) this.#draw(pictures);
  }

  /** @param {string} text The move that a hint begins with, whose clicks then stand out. */
  advise(text) {
    if (text === this.#advised) return;
    this.#advised = text;
    this.#light();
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

  /** Whether all that can be clicked is in the panels, which a phone may not have in view. */
  get isInPanels() {
    return this.hasTargets && !this.board.querySelector(".live");
  }

  /** @param {string} selector */
  #all(selector) {
    const found = [this.board, this.panels].flatMap((part) => [...part.querySelectorAll(selector)]);
    return /** @type {SVGElement[]} */ (found);
  }

  /** Returns whether there was anything to take the focus. */
  focus() {
    const control = this.popup.querySelector("button") ?? this.#all(".live")[0];
    control?.focus();
    if (control) this.#point(control);
    return Boolean(control);
  }

  /**
   * A few cards are spelt out on their buttons. Among many, or beside moves on the board, each has
   * its text as a tooltip.
   * @param {Choice[]} choices
   */
  buttons(choices) {
    const isFew = choices.filter(({ card }) => card).length <= MOST_CARDS_SPELT_OUT;
    const spellsOut = isFew && !this.hasTargets;
    const tells = choices.length <= MOST_CARDS_SPELT_OUT;
    return choices.map((choice) => {
      const card = this.#cards[choice.card];
      const element = button(choice.label, () => this.#make(choice), {
        class: `choice ${choice.stakes} ${choice.text && choice.text === this.#advised ? "advised" : ""}`,
        "aria-disabled": this.#isResting && "true",
        title: (!spellsOut && card) || choice.outcome,
        "data-key": `${choice.passes} ${choice.text}`,
        onpointerenter: () => this.#sketch([choice]),
        onfocus: () => this.#sketch([choice]),
        onpointerleave: () => this.#sketch(this.complete),
      });
      element.append(costTag(choice));
      if (spellsOut && card) element.append(cardText(choice.card, card));
      else if (tells && choice.stakes) element.append(cardText("", choice.outcome));
      return element;
    });
  }

  /** @param {Choice} choice */
  #make(choice) {
    if (this.#isResting) return;
    this.cancel();
    this.#choose(choice);
  }

  /**
   * @param {Pictures} pictures
   * @param {Animation | null} animation
   */
  #draw(pictures, animation = null) {
    for (const part of /** @type {const} */ (["panels", "svg"])) {
      if (pictures[part] === this.#drawn[part]) continue;
      const redraw = () => morph(this.#svgs[part], picture(pictures[part]));
      playOut(this.#svgs[part], part === "svg" ? animation : null, redraw);
      this.#drawn[part] = pictures[part];
    }
    this.#light();
  }

  /** The choices that a click on each target would lead on to. */
  get #ahead() {
    const longer = this.remaining.filter(({ path }) => path.length > this.clicked.length);
    return Map.groupBy(this.#isResting ? [] : longer, ({ path }) => path[this.clicked.length]);
  }

  #light() {
    const ahead = this.#ahead;
    for (const target of this.#all(".target")) {
      const choices = ahead.get(idOf(target));
      const stakes = new Set(choices?.map((choice) => choice.stakes));
      const marks = [
        choices && "live",
        choices?.some(({ text }) => text === this.#advised) && "advised",
        this.clicked.includes(idOf(target)) && "chosen",
        stakes.size === 1 ? [...stakes][0] : stakes.has("high") && "high",
      ];
      const classes = ["target", ...marks].filter(Boolean).join(" ");
      if (target.getAttribute("class") !== classes) target.setAttribute("class", classes);
      target.setAttribute("role", choices ? "button" : "none");
      target.setAttribute("aria-hidden", `${!choices}`);
      target.setAttribute("tabindex", "-1");
      const note = target.querySelector(".note");
      const cost = choices ? cheapest(choices) : "";
      if (note && note.textContent !== cost) note.textContent = cost;
      const name = `${target.ariaLabel}`.replace(/, costs \d+$/, "");
      target.ariaLabel = cost ? `${name}, costs ${cost}` : name;
    }
    this.board.classList.toggle("crowded", ahead.size > MOST_BOLD_TARGETS);
    // One tab stop serves all the pictures, and the arrow keys move within them.
    this.#all(".live")[0]?.setAttribute("tabindex", "0");
    this.#sketch(this.complete);
  }

  /**
   * Draws where pieces would go, if only one of the choices moves any.
   * @param {Choice[]} choices
   */
  #sketch(choices) {
    const outlines = new Set(choices.map(({ sketch }) => sketch).filter(Boolean));
    this.board.querySelector(".sketch")?.remove();
    if (outlines.size !== 1 || this.#isResting) return;
    const [d] = outlines;
    this.#svgs.svg.append(svg("g", { class: "sketch" }, svg("path", { d }), svg("path", { d })));
  }

  /**
   * Tells what a click would do.
   * @param {EventTarget | null} pointed
   */
  #point(pointed) {
    if (this.popup.querySelector("button")) return;
    const target = pointed instanceof Element ? pointed.closest(".live") : null;
    const choices = (target && this.#ahead.get(idOf(target))) ?? [];
    const last = choices.filter(({ path }) => path.length === this.clicked.length + 1);
    const tips = last.map((choice) =>
      h(
        "p",
        { class: choice.stakes },
        h("strong", {}, choice.label),
        costTag(choice),
        last.length <= MOST_CARDS_SPELT_OUT && cardText("", choice.outcome),
      ),
    );
    this.#sketch(last.length ? last : this.complete);
    this.#pop(last.some(({ outcome, cost }) => outcome || cost) ? target : null, ...tips);
  }

  /** @param {string[]} clicked */
  #setClicked(clicked) {
    this.clicked = clicked;
    this.#light();
    this.#showMenu();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Element} target */
  #press(target) {
    const id = idOf(target);
    if (!target.classList.contains("live")) {
      const [only, ...others] = this.remaining;
      if (id === this.clicked.at(-1) && !this.hasTargets && !others.length) return this.#make(only);
      const startsAnother =
        id !== this.clicked[0] && this.#choices.some(({ path }) => path[0] === id);
      if (!startsAnother) return this.cancel();
      this.clicked = [];
    }
    this.clicked = [...this.clicked, id];
    const { remaining, complete } = this;
    const sure =
      remaining.length === 1 ? complete[0] : complete.find(({ label }) => label === this.brush);
    // A finger cannot point first, so a move with much at stake is shown before it is made.
    const isUnseen = this.#isByTouch && sure?.stakes;
    return sure && !isUnseen ? this.#make(sure) : this.#setClicked(this.clicked);
  }

  /** When only a choice of buttons is left, they are offered where the click was. */
  #showMenu() {
    const anchor = this.#all(".chosen").find((target) => idOf(target) === this.clicked.at(-1));
    if (!anchor || this.hasTargets) return this.#pop(null);
    return this.#pop(anchor, ...this.buttons(this.complete));
  }

  /**
   * @param {Element | null} anchor
   * @param {Child[]} children
   */
  #pop(anchor, ...children) {
    const { popup } = this;
    popup.replaceChildren(...(anchor ? children.flatMap((child) => child || []) : []));
    popup.hidden = !anchor;
    if (!anchor) return;
    // It covers neither the place nor the arrows that lead there.
    const parts = [anchor, ...this.#all(".sketch")].map((part) => part.getBoundingClientRect());
    const isNear = parts.every(({ height }) => height < 3 * parts[0].height);
    const kept = isNear ? parts : parts.slice(0, 1);
    const top = Math.min(...kept.map((part) => part.top));
    const bottom = Math.max(...kept.map((part) => part.bottom));
    const { offsetWidth: width, offsetHeight: height } = popup;
    const x = Math.min(centreOf(anchor).x - width / 2, innerWidth - width - MARGIN);
    const y = bottom + height + MARGIN < innerHeight ? bottom + 4 : top - height - 4;
    popup.style.left = `${Math.max(MARGIN, x)}px`;
    popup.style.top = `${Math.max(MARGIN, y)}px`;
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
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
    this.#isByTouch = false;
    if (event.key in ARROWS) {
      this.#nearest(target, ARROWS[event.key])?.focus();
      this.#point(document.activeElement);
    } else if (event.key === "Enter" || event.key === " ") this.#press(target);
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
    const distances = this.#all(".live").flatMap((target) => {
      const { x, y } = centreOf(target);
      const along = (x - origin.x) * dx + (y - origin.y) * dy;
      const across = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
      return along > 1 ? [{ target, distance: along + 3 * across }] : [];
    });
    return distances.sort((a, b) => a.distance - b.distance)[0]?.target;
  }
}
