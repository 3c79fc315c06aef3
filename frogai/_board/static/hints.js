// The engine's view of the position on the screen, which improves for as long as it is watched.

/** @import {BoardView} from "./board.js" */
/** @import {Match} from "./match.js" */
/** @import {Candidate, Hint} from "./types.js" */

import { call } from "./api.js";
import { button, capitalized, h, repaint, toggle } from "./dom.js";

const LETTERS = ["A", "B", "C", "D"];

export class Hints {
  #switch = h("span");
  #effort = h("span", { class: "small" });
  #bar = h("div", { class: "standings" });
  #rows = LETTERS.map((letter, index) => this.#row(letter, index));
  element = h(
    "div",
    {},
    h("div", { class: "engine-head" }, this.#switch, this.#effort),
    this.#bar,
    h("ol", { class: "candidates" }, ...this.#rows.map(({ item }) => item)),
  );
  #bestWords = h("span");
  /** The best turn alone. */
  best = h(
    "div",
    { class: "best" },
    this.#bestWords,
    button("Play it", () => this.#play(0)),
  );
  /** @type {Hint | null} */
  #hint = null;
  #isOn;
  #isAsked = false; // for the rest of one turn
  #mover = -1;
  #place = "";
  #search = new AbortController();
  #previewed = -1;
  #match;
  #board;

  /**
   * @param {Match} match
   * @param {BoardView} board
   */
  constructor(match, board) {
    this.#match = match;
    this.#board = board;
    this.#isOn = match.scene.advises;
  }

  ask() {
    this.#isAsked = true;
    this.paint();
  }

  paint() {
    const { scene, cursor, isPlayingBack } = this.#match;
    this.#isAsked &&= scene.mover === this.#mover;
    this.#mover = scene.mover ?? -1;
    const isCovered = scene.hides_cards && !cursor.peek;
    const canSearch =
      scene.mover !== null &&
      !(scene.draft || isPlayingBack || isCovered || scene.mode === "retry");
    const place =
      canSearch && (this.#isOn || this.#isAsked) ? JSON.stringify([scene.version, cursor]) : "";
    if (place !== this.#place) {
      this.#place = place;
      this.#hint = null;
      this.#previewed = -1;
      this.#search.abort();
      this.#search = new AbortController();
      if (place) this.#follow(AbortSignal.any([this.#search.signal, this.#match.signal]));
      else this.#board.mark(scene.board.svg);
    }
    this.#paintHint();
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    const { cursor } = this.#match;
    while (!this.#hint?.is_final) {
      const hint = await call("hint", cursor, signal);
      if (signal.aborted) return;
      this.#hint = hint;
      this.#paintHint();
    }
  }

  #paintHint() {
    const hint = this.#hint;
    const { players } = this.#match.scene;
    const turn = (/** @type {boolean} */ isOn) => {
      this.#isOn = isOn;
      this.#isAsked = false;
      this.paint();
    };
    repaint(this.#switch, toggle("Analyse", this.#isOn || this.#isAsked, turn));
    this.#effort.textContent = hint?.effort ?? (this.#place ? "Thinking" : "");
    const shares = (hint?.standings ?? []).map(({ seat, is_team, chance, share }) => {
      const label = `${capitalized(players[seat].name)}${is_team ? "'s team" : ""} ${chance}`;
      const part = h("span", { title: label }, label);
      part.style.flexGrow = `${share}`;
      part.style.setProperty("--seat", players[seat].colour);
      return part;
    });
    repaint(this.#bar, ...shares);
    // The rows stay and only their words change, so that a pointer can rest on one.
    for (const [index, { item, words }] of this.#rows.entries()) {
      const candidate = hint?.candidates[index];
      item.hidden = !candidate;
      if (candidate) repaint(words, ...described(candidate));
    }
    const [best] = hint?.candidates ?? [];
    this.#bestWords.textContent = best ? `Best, at ${best.chance}: ${best.english.join(" ")}` : "";
    this.best.hidden = !best;
    if (hint) this.#preview(this.#previewed);
  }

  /**
   * @param {string} letter
   * @param {number} index
   */
  #row(letter, index) {
    const words = h("span", { class: "words" });
    const look = button(h("span", { class: "letter" }, letter), () => this.#preview(index), {
      class: "candidate",
    });
    look.append(words);
    for (const kind of ["pointerenter", "focus"])
      look.addEventListener(kind, () => this.#preview(index));
    look.addEventListener("blur", () => this.#preview(-1));
    look.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.#preview(-1),
    );
    const play = () => this.#play(index);
    return {
      item: h(
        "li",
        { hidden: true },
        look,
        button("Play", play, { "aria-label": `Play ${letter}` }),
      ),
      words,
    };
  }

  /** @param {number} index */
  #play(index) {
    this.#board.rest();
    return this.#match.play(this.#hint?.candidates[index].moves ?? []);
  }

  /** @param {number} index Of the candidate whose line is drawn, or -1 to draw them all. */
  async #preview(index) {
    const hint = this.#hint;
    const line = hint?.candidates[index]?.line;
    this.#previewed = index;
    const svg = line ? (await call("preview", { ...this.#match.cursor, line })).svg : hint?.svg;
    if (svg && hint === this.#hint && index === this.#previewed) this.#board.mark(svg);
  }
}

/** @param {Candidate} candidate */
function described({ chance, margin, english, reason }) {
  return [
    h("span", {}, h("strong", {}, chance), " ", h("span", { class: "small" }, margin)),
    h("span", { class: "turn" }, english.join(" ")),
    reason && h("span", { class: "small reason" }, reason),
  ];
}
