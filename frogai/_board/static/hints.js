// The engine's view of the position on the screen, which improves for as long as it is watched.

/** @import {BoardView} from "./board.js" */
/** @import {Match} from "./match.js" */
/** @import {Candidate, Hint} from "./types.js" */

import { call } from "./api.js";
import { button, capitalized, h, svg, toggle } from "./dom.js";

export class Hints {
  /** @type {Hint | null} */
  #hint = null;
  #isOn;
  #isAsked = false; // for the rest of one turn
  #isBarred = false;
  #mover = -1;
  #place = "";
  #search = new AbortController();
  #previewed = 0;
  #match;
  #board;
  #changed;

  /**
   * @param {Match} match
   * @param {BoardView} board
   * @param {() => void} changed
   */
  constructor(match, board, changed) {
    this.#match = match;
    this.#board = board;
    this.#changed = changed;
    this.#isOn = match.scene.advises;
  }

  ask() {
    this.#isAsked = true;
    this.follow(this.#isBarred);
    this.#changed();
  }

  /**
   * Starts or stops searching, as the scene requires.
   * @param {boolean} isBarred
   */
  follow(isBarred) {
    const { scene, cursor, isPlayingBack, signal } = this.#match;
    this.#isBarred = isBarred;
    this.#isAsked &&= scene.mover === this.#mover && !isBarred;
    this.#mover = scene.mover ?? -1;
    const isHidden = (scene.hides_cards && !cursor.peek) || scene.hand_over;
    const isIdle = scene.mover === null || scene.draft || isPlayingBack || isHidden || isBarred;
    const isWanted = !isIdle && (this.#isOn || this.#isAsked);
    const place = isWanted ? JSON.stringify([scene.version, scene.seat, cursor]) : "";
    if (place !== this.#place) {
      this.#place = place;
      this.#hint = null;
      this.#board.advise("");
      this.#previewed = 0;
      this.#search.abort();
      this.#search = new AbortController();
      if (place) this.#think(AbortSignal.any([this.#search.signal, signal]));
      else this.#board.mark(scene.board);
    } else if (this.#hint) this.#preview(this.#previewed);
  }

  /** @param {AbortSignal} signal */
  async #think(signal) {
    const { cursor } = this.#match;
    while (!this.#hint?.is_final) {
      const hint = await call("hint", cursor, signal);
      if (signal.aborted) return;
      this.#hint = hint;
      this.#preview(this.#previewed);
      this.#changed();
    }
  }

  /** The best turn in a sentence. Its moves are numbered on the board. */
  summary() {
    const [best] = this.#hint?.candidates ?? [];
    if (!best) return this.#isAsked && h("p", { class: "hint", "data-key": "hint" }, "Thinking…");
    const words = h("span", {}, h("strong", {}, best.chance), ` ${best.summary}`);
    const play = button("Play it", () => this.#play(best));
    return h("p", { class: "hint", "data-key": "hint" }, words, play);
  }

  pane() {
    const hint = this.#hint;
    const turn = (/** @type {boolean} */ isOn) => {
      this.#isOn = isOn;
      this.#isAsked = false;
      this.follow(this.#isBarred);
      this.#changed();
    };
    return h(
      "div",
      { class: "engine" },
      h(
        "div",
        { class: "engine-head" },
        toggle("Analyse", this.#isOn || this.#isAsked, turn),
        h("span", { class: "small" }, hint?.effort ?? (this.#place && "Thinking")),
      ),
      hint && this.#standings(hint),
      h(
        "ol",
        { class: "candidates" },
        ...(hint?.candidates ?? []).map((each, index) => this.#row(each, index)),
      ),
    );
  }

  /** @param {Hint} hint */
  #standings({ standings }) {
    const { players } = this.#match.scene;
    let left = 0;
    const bars = standings.map(({ seat, share }) => {
      left += share;
      return svg("rect", { x: left - share, width: share, height: 1, fill: players[seat].colour });
    });
    const labels = standings.map(
      ({ seat, is_team, chance }) =>
        `${capitalized(players[seat].name)}${is_team ? "'s team" : ""} ${chance}`,
    );
    const shape = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" };
    return h("div", { class: "standings" }, svg("svg", shape, ...bars), labels.join(" · "));
  }

  /**
   * @param {Candidate} candidate
   * @param {number} index
   */
  #row(candidate, index) {
    const { chance, margin, summary, english } = candidate;
    const look = () => this.#preview(index).then(this.#changed);
    const words = h(
      "span",
      {},
      h("strong", {}, chance),
      h("span", { class: "small" }, ` ${margin}`),
      h("span", { class: "reason" }, summary),
    );
    return h(
      "li",
      {},
      button(words, look, {
        class: "candidate",
        title: english.join("\n"),
        "aria-pressed": `${index === this.#previewed}`,
        onpointerenter: look,
        onfocus: look,
      }),
      button("Play", () => this.#play(candidate), { "aria-label": `Play choice ${index + 1}` }),
    );
  }

  /** @param {Candidate} candidate */
  #play({ moves }) {
    this.#board.rest();
    return this.#match.play(moves);
  }

  /** @param {number} index Of the candidate whose turn is drawn. */
  async #preview(index) {
    const hint = this.#hint;
    const line = index > 0 && hint?.candidates[index]?.moves;
    this.#previewed = index;
    this.#board.advise(hint?.candidates[index]?.moves[0] ?? "");
    const pictures = line ? await call("preview", { ...this.#match.cursor, line }) : hint;
    if (hint && hint === this.#hint && index === this.#previewed) this.#board.mark(pictures);
  }
}
