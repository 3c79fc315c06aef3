// The review of a game, and the verdict on a turn that was tried again.

/** @import {BoardView} from "./board.js" */
/** @import {Match} from "./match.js" */
/** @import {Answer, Review, Verdict} from "./types.js" */

import { call } from "./api.js";
import { button, capitalized, h, nameTag, repaint } from "./dom.js";
import { graph } from "./graph.js";

/** The games whose review is open, so that it still is after a retry. */
const reviewed = new Set();

/** @param {Verdict} verdict */
function gradeTag({ grade, loss }) {
  return h("strong", { class: `grade ${grade}` }, capitalized(grade), loss && `: ${loss}`, ".");
}

/** @param {Answer} answer */
function betterTurn({ better, reason }) {
  return h(
    "p",
    {},
    better && `Better: ${better.english.join(" ")} `,
    h("span", { class: "small" }, reason),
  );
}

export class ReviewPanel {
  #graph = h("div");
  #controls = h("div", { class: "stack" });
  element = h("div", { class: "review" }, this.#graph, this.#controls);
  /** @type {Review | null} */
  #review = null;
  /** @type {Answer | null} */
  #answer = null;
  #place = "";
  #match;
  #board;

  /**
   * @param {Match} match
   * @param {BoardView} board
   */
  constructor(match, board) {
    this.#match = match;
    this.#board = board;
  }

  paint() {
    const { scene, cursor } = this.#match;
    const isCovered = scene.hides_cards && !cursor.peek;
    const place = reviewed.has(scene.id) && !isCovered ? `${scene.version} ${scene.seat}` : "";
    if (place !== this.#place) {
      this.#place = place;
      if (place) this.#follow(place);
      else this.#review = null;
    }
    const review = this.#review;
    repaint(
      this.#graph,
      review?.verdicts.length ? graph(review, scene, (at) => this.#match.goTo(at)) : null,
    );
    if (place) return repaint(this.#controls, ...this.#summary());
    const start = button("Review the game", () => this.#setOpen(true), {
      class: scene.is_over && "primary",
      disabled: isCovered,
    });
    return repaint(this.#controls, start);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    reviewed[isOpen ? "add" : "delete"](this.#match.scene.id);
    this.paint();
  }

  /**
   * Each call grades a few more turns.
   * @param {string} place
   */
  async #follow(place) {
    let review;
    do {
      review = await call("review", this.#match.cursor, this.#match.signal);
      if (place !== this.#place) return;
      this.#review = review;
      this.paint();
    } while (review.verdicts.length < review.count);
  }

  #summary() {
    const match = this.#match;
    const { count, verdicts } = this.#review ?? { count: 1, verdicts: [] };
    const faults = verdicts.filter(({ is_fault }) => is_fault);
    const here = verdicts.find(({ at }) => at === match.scene.at);
    /** @type {(label: string, fault?: Verdict) => HTMLElement} */
    const jump = (label, fault) =>
      button(label, () => fault && match.goTo(fault.at), {
        "aria-disabled": `${!fault}`,
        "data-at": fault?.at,
      });
    const tallies = [...Map.groupBy(verdicts, ({ seat }) => seat)].map(([seat, own]) => {
      const grades = Map.groupBy(own, ({ grade }) => grade);
      const counts = ["best", "good", "inaccuracy", "mistake", "blunder"].map(
        (grade) =>
          grades.has(grade) &&
          h("span", { class: `grade ${grade}` }, `${grade} ${grades.get(grade)?.length}`),
      );
      return h("p", { class: "tally" }, nameTag(match.scene.players[seat]), ...counts);
    });
    return [
      verdicts.length < count &&
        h("progress", { max: count, value: verdicts.length, "aria-label": "Turns graded" }),
      !count && h("p", { class: "small" }, "There is no whole turn with a choice to grade yet."),
      ...tallies,
      h(
        "div",
        { class: "row" },
        jump(
          "Previous fault",
          faults.findLast(({ at }) => at < match.scene.at),
        ),
        jump("Next fault", faults.find(({ at }) => at > match.scene.at) ?? faults[0]),
        button("Close", () => this.#setOpen(false), { "aria-label": "Close the review" }),
      ),
      here && this.#verdict(here),
    ];
  }

  /** @param {Verdict} verdict */
  #verdict(verdict) {
    const answer = this.#answer?.at === verdict.at ? this.#answer : null;
    return h(
      "div",
      { class: "verdict stack" },
      h("p", {}, gradeTag(verdict), ` ${verdict.played.join(" ")}`),
      verdict.is_fault &&
        h(
          "div",
          { class: "row" },
          button("Retry this turn", () => this.#match.branch({ mode: "retry" }), {
            class: "primary",
          }),
          button("Show the better turn", () => this.#reveal()),
        ),
      answer && betterTurn(answer),
    );
  }

  async #reveal() {
    const { cursor } = this.#match;
    /** @type {Answer} */
    const answer = await call("verdict", { ...cursor, reveal: true });
    const { svg } = await call("preview", { ...cursor, line: answer.better?.moves });
    if (!svg || cursor.at !== this.#match.scene.at) return;
    this.#answer = answer;
    this.#board.mark(svg);
    this.paint();
  }
}

export class Retry {
  element = h("div", { class: "stack", "aria-live": "polite" });
  #version = "";
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  paint() {
    const { mode, version, is_retried } = this.#match.scene;
    if (mode !== "retry" || version === this.#version) return;
    this.#version = version;
    repaint(
      this.element,
      h("p", { class: "notice" }, is_retried ? "Grading your turn" : "Find a better turn."),
    );
    if (is_retried) this.#judge(false);
  }

  /** @param {boolean} reveal */
  async #judge(reveal) {
    const match = this.#match;
    /** @type {Answer} */
    const answer = await call("verdict", { ...match.cursor, at: 0, reveal }, match.signal);
    repaint(
      this.element,
      h(
        "p",
        { class: "verdict" },
        gradeTag(answer),
        answer.is_fault ? " There is still a better turn." : " Well played.",
      ),
      reveal && betterTurn(answer),
      h(
        "div",
        { class: "row" },
        button("Try again", () => match.act("restart"), { class: answer.is_fault && "primary" }),
        answer.grade !== "best" &&
          !reveal &&
          button("Show the better turn", () => this.#judge(true)),
      ),
    );
  }
}
