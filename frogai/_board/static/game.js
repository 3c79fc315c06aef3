// The screen of one game: the board, and the panels beside it.

/** @import {Choice} from "./types.js" */

import { linkTo } from "./api.js";
import { BoardView } from "./board.js";
import { byId, capitalized, cardText, fold, h, nameTag, repaint, select, toggle } from "./dom.js";
import { Hints } from "./hints.js";
import { Match } from "./match.js";
import { Moves } from "./moves.js";
import { draftPrompt, movePrompt } from "./prompt.js";
import { Retry, ReviewPanel } from "./review.js";
import { toolbar } from "./tools.js";

const MODES = {
  play: "",
  table: "at a real table",
  analysis: "analysis",
  retry: "retry",
  record: "from a file",
};

/**
 * @param {HTMLElement} main
 * @param {string} id
 * @param {number | null} at
 * @param {AbortSignal} signal
 */
export async function showGame(main, id, at, signal) {
  const match = new Match(id, signal);
  await match.open(at);
  if (signal.aborted) return;
  history.replaceState(null, "", linkTo(id));
  new GameScreen(main, match);
}

class GameScreen {
  #players = h("section", { class: "panel players", "aria-label": "Players" });
  #situation = h("h1", { "aria-live": "polite" });
  #prompt = h("div", { class: "asking" });
  #tools = h("div");
  #cards = h("section", { class: "panel cards" });
  #lastEdit = "";
  #isByKeyboard = false;
  #main;
  #match;
  #board;
  #hints;
  #review;
  #retry;
  #moves;

  /**
   * @param {HTMLElement} main
   * @param {Match} match
   */
  constructor(main, match) {
    const { signal, scene } = match;
    this.#main = main;
    this.#match = match;
    this.#board = new BoardView((choice) => this.#choose(choice), signal);
    this.#hints = new Hints(match, this.#board);
    this.#review = new ReviewPanel(match, this.#board);
    this.#retry = new Retry(match);
    this.#moves = new Moves(match);
    const next = h(
      "section",
      { class: "panel next", "aria-label": "What is next" },
      this.#situation,
      this.#prompt,
      this.#retry.element,
      this.#hints.best,
      this.#tools,
    );
    const engine = h(
      "section",
      { class: "panel engine", "aria-label": "Analysis" },
      this.#hints.element,
      this.#review.element,
    );
    main.replaceChildren(
      this.#board.element,
      h("aside", {}, this.#players, next, engine, this.#cards, ...this.#moves.elements),
    );
    document.title = `${scene.title} · frogai`;
    byId("place").textContent = [scene.title, MODES[scene.mode]].filter(Boolean).join(" · ");

    match.addEventListener("scene", () => this.#paint());
    this.#board.addEventListener("click", () => this.#paintPrompt());
    addEventListener("keydown", (event) => this.#onInput(event), { signal, capture: true });
    addEventListener("pointerdown", (event) => this.#onInput(event), { signal, capture: true });
    this.#paint();
  }

  /** @param {Choice} choice */
  #choose(choice) {
    if (this.#match.scene.draft) {
      if (choice.path.length === 1 && choice.label !== this.#lastEdit) {
        this.#lastEdit = choice.label;
        this.#board.brush = "";
      }
      return this.#match.act("edit", { text: choice.text });
    }
    this.#board.rest();
    return this.#match.play(choice.text ? [choice.text] : [], choice.passes);
  }

  #paint() {
    const match = this.#match;
    const { scene } = match;
    const isThinking = scene.is_thinking && match.isLatest;
    if (!scene.draft) this.#board.brush = this.#lastEdit = "";
    this.#main.className = `game ${scene.mode}${scene.draft ? " editing" : ""}`;
    this.#main.dataset.at = `${scene.at}`;
    // The next edit may be begun before the last one has come back.
    const place = scene.draft ? "draft" : `${scene.version} ${scene.at} ${scene.seat}`;
    this.#board.show(scene.board, !match.isPlayingBack, place);
    this.#situation.className = isThinking ? "thinking" : scene.mover === null ? "over" : "";
    repaint(this.#situation, this.#headline(isThinking));
    repaint(this.#tools, !scene.draft && toolbar(match, () => this.#hints.ask()));
    const cards = Object.entries(scene.board.cards).map(([name, text]) =>
      h("p", {}, h("strong", {}, name), cardText(name, text)),
    );
    repaint(this.#cards, cards.length > 0 && fold("What the cards say", ...cards));
    this.#paintPlayers();
    this.#paintPrompt();
    for (const part of [this.#hints, this.#review, this.#retry, this.#moves]) part.paint();
  }

  /** @param {boolean} isThinking */
  #headline(isThinking) {
    const { draft, players, mover, situation, is_retried } = this.#match.scene;
    if (is_retried) return "Here is how that turn did.";
    if (draft) return "Make the screen match the table.";
    return isThinking ? `${capitalized(players[mover ?? 0].name)} is thinking` : situation;
  }

  #paintPlayers() {
    const match = this.#match;
    const { players, mover, parent, mode, seats, seat, hides_cards, warning } = match.scene;
    const tags = players.map((player, index) =>
      h(
        "li",
        { class: index === mover && "mover" },
        nameTag(player),
        h("span", { class: "small" }, player.role),
      ),
    );
    /** @type {[number, string][]} */
    const views = seats.map((each) => [
      each,
      each < 0 ? "Whoever is to move" : capitalized(players[each].name),
    ]);
    const chooser = select(views, seat, (each) => match.lookFrom(Number(each)), {
      "aria-label": "Seen by",
    });
    repaint(
      this.#players,
      parent &&
        h("a", { href: linkTo(parent.id, parent.at) }, "‹ Back to the game that this came from"),
      h("ul", {}, ...tags),
      parent &&
        h(
          "p",
          { class: "small" },
          "The luck is new, and cards that you could not see are guesses.",
        ),
      mode === "record" && seats.length > 1 && h("label", { class: "field" }, "Seen by", chooser),
      hides_cards && toggle("Show frogai's cards", match.peeks, (peeks) => match.peek(peeks)),
      warning && h("p", { class: "fault", role: "alert" }, warning),
    );
  }

  #paintPrompt() {
    const [match, board] = [this.#match, this.#board];
    repaint(
      this.#prompt,
      ...(match.scene.draft ? draftPrompt(match, board, this.#lastEdit) : movePrompt(match, board)),
    );
    // Whoever plays by keyboard is taken on to the next thing to choose.
    const active = document.activeElement;
    const isStranded = active === document.body || active?.matches(".target:not(.live), :disabled");
    if (this.#isByKeyboard && isStranded && !board.focus()) {
      /** @type {HTMLElement | null} */ (this.#prompt.querySelector(".choice"))?.focus();
    }
  }

  /** @param {KeyboardEvent | PointerEvent} event */
  #onInput(event) {
    const key = event instanceof KeyboardEvent ? event.key : "";
    const isOnChoice = /** @type {Element} */ (event.target).closest(".board, .asking");
    this.#isByKeyboard = Boolean(key && isOnChoice);
    if (key === "Escape") this.#board.cancel();
  }
}
