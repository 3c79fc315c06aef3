// The part of a form that says who sits where.

/** @import {Player} from "./types.js" */

import { capitalized, h, nameTag, radios, select, toggle } from "./dom.js";

const PERSON = 0;
const USUAL_LEVEL = 4;
const TOP_LEVEL = 10;

/** @type {[number, string][]} */
const LEVELS = Array.from({ length: TOP_LEVEL }, (_, index) => {
  const note = { 1: " (easy)", [TOP_LEVEL]: " (best)" }[index + 1] ?? "";
  return [index + 1, `frogai, level ${index + 1}${note}`];
});

/** @type {[string, string][]} */
const MODES = [
  ["play", "Play"],
  ["table", "At a real table"],
  ["analysis", "Analyse"],
];

export class Seats {
  #key = `${Math.random()}`; // however often one form is sent, it starts one game
  /** @type {Map<number, number>} */
  #levels = new Map();
  #engineSeat;
  #engineLevel = TOP_LEVEL;
  #hidesCards = false;

  /**
   * @param {string | undefined} mode
   * @param {number} own The seat that is a person's unless they say otherwise.
   */
  constructor(mode, own = 0) {
    this.mode = MODES.find(([each]) => each === mode)?.[0] ?? "play";
    this.#levels.set(own, PERSON);
    this.#engineSeat = own;
  }

  /** @param {Player[]} players */
  fields(players) {
    return {
      key: this.#key,
      mode: this.mode,
      levels: players.map((_, seat) => this.#level(seat, players)),
      engine_seat: Math.min(this.#engineSeat, players.length - 1),
      level: this.#engineLevel,
      hides_cards: this.#hidesCards,
    };
  }

  /** @param {() => void} changed */
  modes(changed) {
    return radios("What to do", MODES, this.mode, (mode) => {
      this.mode = mode;
      changed();
    });
  }

  /**
   * @param {Player[]} players
   * @param {() => void} changed
   */
  controls(players, changed) {
    if (this.mode === "table") return this.#atTable(players, changed);
    if (this.mode === "analysis") {
      return [h("p", { class: "small" }, "You move for every seat, with the engine's advice.")];
    }
    if (players.length === 1) return [];
    return players.map((player, seat) => {
      const choose = (/** @type {string} */ level) => this.#levels.set(seat, Number(level));
      const control = select(
        [[PERSON, "A person"], ...LEVELS],
        this.#level(seat, players),
        choose,
        {
          "aria-label": `Who plays ${player.name}`,
        },
      );
      return h("label", { class: "field" }, nameTag(player), control);
    });
  }

  /**
   * @param {number} seat
   * @param {Player[]} players
   */
  #level(seat, players) {
    return players.length === 1 ? PERSON : (this.#levels.get(seat) ?? USUAL_LEVEL);
  }

  /**
   * @param {Player[]} players
   * @param {() => void} changed
   */
  #atTable(players, changed) {
    const plays = this.#engineLevel !== PERSON;
    /** @type {(value: string) => void} */
    const setLevel = (value) => {
      this.#engineLevel = Number(value);
      changed();
    };
    /** @type {[number, string][]} */
    const roles = [
      [TOP_LEVEL, "Takes a seat"],
      [PERSON, "Advises me"],
    ];
    return [
      radios("The engine", roles, plays ? TOP_LEVEL : PERSON, setLevel),
      radios(
        plays ? "Its seat" : "My seat",
        players.map((player, seat) => [seat, capitalized(player.name)]),
        this.fields(players).engine_seat,
        (seat) => {
          this.#engineSeat = Number(seat);
        },
      ),
      plays &&
        h(
          "label",
          { class: "field" },
          "Strength",
          select(LEVELS, this.#engineLevel, setLevel, { "aria-label": "Strength" }),
        ),
      plays &&
        toggle("Keep its cards off the screen", this.#hidesCards, (hides) => {
          this.#hidesCards = hides;
        }),
    ];
  }
}
