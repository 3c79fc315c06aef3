// The review of a game, and a second try at one of its turns.

/** @import {BoardView} from "./board.js" */
/** @import {Child} from "./dom.js" */
/** @import {Match} from "./match.js" */
/** @import {Answer, Grades, Verdict} from "./types.js" */

import { call } from "./api.js";
import { button, capitalized, fold, h, nameTag, row, small } from "./dom.js";
import { graph } from "./graph.js";

const FAULTS = ["inaccuracy", "mistake", "blunder"];

/** @param {Verdict} verdict */
function gradeTag({ grade, loss }) {
  return h("strong", { class: `grade ${grade}` }, capitalized(grade), loss && `: ${loss}`, ".");
}

export class Review {
  isOpen = false;
  #place = "";
  /** @type {Grades | null} */
  #grades = null;
  /** @type {Answer | null} With the better turn, for as long as its moment is on the screen. */
  #answer = null;
  /** @type {{fault: Verdict, at: number, verdict: Verdict | null} | null} */
  #retry = null;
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
  }

  get verdicts() {
    return this.#grades?.verdicts ?? [];
  }

  get isRetrying() {
    return this.#retry !== null;
  }

  /** Whether a retried turn is over, so that the board should take no more moves. */
  get isJudging() {
    const { at, mover } = this.#match.scene;
    const fault = this.#retry?.fault;
    return fault !== undefined && at !== fault.at && mover !== fault.seat;
  }

  async start() {
    if (this.#match.scene.is_sealed) await this.#match.act("show_cards");
    this.#setOpen(true);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.isOpen = isOpen;
    this.#retry = null;
    this.follow();
    this.#changed();
  }

  /** Keeps up with the scene. What was graded from another seat's eyes is dropped at once. */
  follow() {
    const { scene, cursor } = this.#match;
    const isCovered = scene.hides_cards && !cursor.peek;
    const place = this.isOpen && !isCovered ? `${scene.seat} ${scene.tip}` : "";
    if (place.split(" ")[0] !== this.#place.split(" ")[0]) {
      this.#grades = this.#answer = this.#retry = null;
    }
    if (place && place !== this.#place) this.#grade(place);
    this.#place = place;
    if (this.#answer?.at !== scene.at) this.#answer = null;
    const retry = this.#retry;
    if (!retry || retry.at === scene.at) return;
    const isAway =
      scene.line === "game" && ![retry.fault.at, ...retry.fault.nodes].includes(scene.at);
    this.#retry = isAway ? null : { ...retry, at: scene.at, verdict: null };
    if (!isAway && scene.at !== retry.fault.at) this.#judge();
  }

  /**
   * Each call grades one more turn.
   * @param {string} place
   */
  async #grade(place) {
    let grades;
    do {
      grades = await call("review", this.#match.cursor, this.#match.signal);
      if (place !== this.#place) return;
      this.#grades = grades;
      this.#changed();
    } while (grades.verdicts.length < grades.count);
  }

  pane() {
    const match = this.#match;
    const grades = this.#grades;
    if (!this.#place) {
      const { is_sealed, hides_cards } = match.scene;
      const label = is_sealed ? "Show all cards and review" : "Review the game";
      const disabled = hides_cards && !match.cursor.peek;
      return h(
        "div",
        { class: "review" },
        button(label, () => this.start(), { disabled }),
      );
    }
    const { count = 1, worst = [], chances = [], verdicts = [] } = grades ?? {};
    const faults = verdicts.filter(({ is_fault }) => is_fault);
    const { step, players } = match.scene;
    /** @type {(label: Child, fault?: Verdict) => HTMLElement} */
    const jump = (label, fault) =>
      button(label, () => fault && match.goTo(fault.at), { "aria-disabled": `${!fault}` });
    const costliest = worst.flatMap((at) => faults.filter((fault) => fault.at === at));
    return h(
      "div",
      { class: "review" },
      grades && verdicts.length > 0 && graph(grades, match.scene, (at) => match.goTo(at)),
      verdicts.length < count &&
        h("progress", { max: count, value: verdicts.length, "aria-label": "Turns graded" }),
      !count && small("There is no whole turn with a choice to grade yet."),
      grades && this.#tallies(grades),
      costliest.length > 0 && h("h2", {}, "The worst turns"),
      h(
        "div",
        { class: "worst" },
        ...costliest.map((fault) =>
          jump(h("span", {}, nameTag(players[fault.seat]), " ", gradeTag(fault)), fault),
        ),
      ),
      row(
        jump(
          "Previous fault",
          faults.findLast((fault) => fault.step < step),
        ),
        jump("Next fault", faults.find((fault) => fault.step > step) ?? faults[0]),
        button("Close", () => this.#setOpen(false), { "aria-label": "Close the review" }),
      ),
      chances.length > 0 && h("h2", {}, "The luck that mattered"),
      h(
        "div",
        { class: "worst" },
        ...chances.map(({ at, seat, luck, text }) =>
          button(h("span", {}, nameTag(players[seat]), ` ${luck}: ${text}`), () => match.goTo(at)),
        ),
      ),
    );
  }

  /** @param {Grades} grades */
  #tallies({ accuracies, luck, verdicts }) {
    const rows = this.#match.scene.players.flatMap((player, seat) => {
      const accuracy = accuracies[seat];
      if (accuracy === null) return [];
      const counts = FAULTS.map((grade) => {
        const found = verdicts.filter((each) => each.seat === seat && each.grade === grade);
        return h("td", { class: found.length > 0 && `grade ${grade}` }, `${found.length}`);
      });
      const name = h("th", { scope: "row" }, nameTag(player));
      return h(
        "tr",
        {},
        name,
        h("td", {}, `${Math.round(100 * accuracy)}%`),
        ...counts,
        h("td", {}, luck[seat]),
      );
    });
    const heads = ["Accuracy", "?!", "?", "??", "Luck"].map((head, index) =>
      h("th", { scope: "col", "aria-label": FAULTS[index - 1], title: FAULTS[index - 1] }, head),
    );
    const table = [h("thead", {}, h("tr", {}, h("td"), ...heads)), h("tbody", {}, ...rows)];
    return rows.length > 0 && h("table", { class: "scores", "aria-label": "Accuracy" }, ...table);
  }

  /** The verdict on the turn that starts here, or on the second try at it. */
  retry() {
    const { at } = this.#match.scene;
    const fault = this.#retry?.fault ?? this.verdicts.find((each) => each.at === at);
    if (!fault) return null;
    const tried = this.#retry?.verdict;
    const again = button(this.#retry ? "Try again" : "Retry this turn", () => this.#begin(fault), {
      class: "primary",
    });
    const show = button("Show the better turn", () => this.#reveal(fault));
    /** @type {Child[]} */
    let words = [gradeTag(fault), ` ${fault.played.join(" ")}`];
    if (tried)
      words = [gradeTag(tried), tried.is_fault ? " There is a better turn." : " Well played."];
    else if (this.#retry) words = [this.isJudging ? "Grading your turn…" : "Find a better turn."];
    const answer = this.#answer;
    return h(
      "div",
      { class: "verdict", "data-key": "verdict", "aria-live": "polite" },
      h("p", {}, ...words),
      answer?.better &&
        fold(
          "Better, as numbered on the board",
          h("ol", {}, ...answer.better.english.map((move) => h("li", {}, move))),
          small(answer.reason),
        ),
      fault.is_fault && row((!this.#retry || at !== fault.at) && again, !answer && show),
    );
  }

  /** @param {Verdict} fault */
  #begin(fault) {
    this.#answer = null;
    this.#retry = { fault, at: fault.at, verdict: null };
    this.#board.board.scrollIntoView({ block: "nearest" });
    return this.#match.goTo(fault.at);
  }

  async #judge() {
    const [retry, { cursor, signal }] = [this.#retry, this.#match];
    const verdict = await call("verdict", { ...cursor, start: retry?.fault.at }, signal);
    if (!retry || retry !== this.#retry || !verdict.grade) return;
    retry.verdict = verdict;
    this.#changed();
  }

  /** @param {Verdict} fault */
  async #reveal({ at, nodes }) {
    const match = this.#match;
    this.#retry = null;
    await match.goTo(at);
    const { cursor } = match;
    /** @type {Answer} */
    const answer = await call("verdict", { ...cursor, at: nodes.at(-1), start: at, reveal: true });
    const pictures = await call("preview", { ...cursor, line: answer.better?.moves ?? [] });
    if (at !== match.scene.at || this.#retry || !this.verdicts.length) return;
    this.#answer = answer;
    this.#board.mark(pictures);
    this.#board.board.scrollIntoView({ block: "nearest" });
    this.#changed();
  }
}
