// The screen of one game: the board, and what stands beside it.

/** @import {Choice, Scene} from "./types.js" */

import { linkTo } from "./api.js";
import { BoardView } from "./board.js";
import { button, byId, capitalized, cardText, h, nameTag, paint } from "./dom.js";
import { Hints } from "./hints.js";
import { Match } from "./match.js";
import { draftPrompt, movePrompt, sideNotes } from "./prompt.js";
import { Review } from "./review.js";
import { scoreSheet } from "./scores.js";
import { story } from "./story.js";
import { showGuide, stepByKey, toolbar } from "./tools.js";

const TALLEST_STACKED = 270; // in the panels' own units; taller ones get a column to themselves

/**
 * @param {() => HTMLElement} clear Empties the page.
 * @param {string} id
 * @param {number | null} at
 * @param {AbortSignal} signal
 */
export async function showGame(clear, id, at, signal) {
  const match = new Match(id, signal);
  await match.open(at);
  history.replaceState(null, "", linkTo(id));
  new GameScreen(clear(), match);
}

class GameScreen {
  #situation = h("h1", { "aria-live": "polite" });
  #prompt = h("div", { class: "asking" });
  #tools = h("nav", { class: "tools", "aria-label": "Tools" });
  #tabs = h("div", { class: "tabs" });
  #pane = h("div", { class: "pane", tabindex: 0, role: "group" });
  #tab = "Story";
  #lastEdit = "";
  #isByKeyboard = false;
  #isTall = false;
  /** @type {Scene | null} */
  #shown = null;
  #main;
  #match;
  #board;
  #hints;
  #review;

  /**
   * @param {HTMLElement} main
   * @param {Match} match
   */
  constructor(main, match) {
    const { signal, scene } = match;
    const changed = () => signal.aborted || this.#paint();
    this.#main = main;
    this.#match = match;
    this.#board = new BoardView((choice) => this.#choose(choice), signal);
    this.#hints = new Hints(match, this.#board, changed);
    this.#review = new Review(match, this.#board, changed);
    const { board, panels, popup } = this.#board;
    const next = h("section", { class: "next", "aria-label": "What is next", tabindex: 0 });
    next.append(this.#situation, this.#prompt);
    const more = h("section", { class: "more", "aria-label": "More" }, this.#tabs, this.#pane);
    main.className = "game";
    main.append(board, this.#tools, next, panels, more, popup);
    if (scene.advises) this.#tab = "Analysis";

    match.addEventListener("scene", () => this.#show());
    this.#board.addEventListener("change", () => this.#paintPrompt());
    addEventListener("keydown", (event) => this.#onInput(event), { signal, capture: true });
    addEventListener("pointerdown", (event) => this.#onInput(event), { signal, capture: true });
    addEventListener("keydown", (event) => stepByKey(match, event), { signal });
    new ResizeObserver(() => this.#scrollStory()).observe(this.#pane);
    this.#show();
    // The layout is settled once, so that nothing shifts as the game goes on.
    const [shape, stack] = [board, panels].map(
      (part) => part.querySelector("svg")?.viewBox.baseVal,
    );
    this.#isTall = (stack?.height ?? 0) > TALLEST_STACKED;
    board.style.setProperty("--shape", `${shape?.width} / ${shape?.height}`);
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

  #show() {
    const [match, before] = [this.#match, this.#shown];
    const { scene } = match;
    const { at, version, seat, draft } = scene;
    this.#shown = scene;
    if (!draft) this.#board.brush = this.#lastEdit = "";
    this.#main.classList.toggle("editing", Boolean(draft));
    this.#main.classList.toggle("repeats", Boolean(draft));
    this.#main.classList.toggle("ended", scene.mover === null);
    this.#main.classList.toggle("variation", scene.line !== "game");
    // The next edit may be begun before the last one has come back.
    const place = draft ? "draft" : `${version} ${at} ${seat}`;
    const isOnward = before !== null && scene.step > before.step;
    const isActive = scene.mover !== null && !match.isPlayingBack && !this.#review.isJudging;
    this.#board.show(scene.board, isActive, place, isOnward ? scene.animation : null);
    this.#review.follow();
    this.#hints.follow(this.#review.isRetrying);
    this.#paint();
    this.#main.dataset.at = `${at}`;
    if (at !== before?.at) this.#scrollStory();
  }

  #paint() {
    const match = this.#match;
    const { scene } = match;
    const isThinking = scene.is_thinking && match.isLatest;
    this.#main.classList.toggle("tall", this.#isTall || this.#review.isOpen);
    document.title = `${scene.name || scene.title} · frogai`;
    this.#situation.className = isThinking ? "thinking" : scene.mover === null ? "over" : "";
    paint(this.#situation, this.#headline(isThinking));
    paint(byId("place"), ...this.#heading());
    const hint = this.#review.isRetrying ? null : () => this.#hints.ask();
    paint(this.#tools, ...(scene.draft ? [] : toolbar(match, hint)));
    this.#paintTabs();
    this.#paintPrompt();
  }

  #paintPrompt() {
    const [match, board] = [this.#match, this.#board];
    this.#main.classList.toggle("choosing", board.clicked.length > 0);
    if (match.scene.draft) paint(this.#prompt, ...draftPrompt(match, board, this.#lastEdit));
    else {
      const review = () => this.#open("Analysis", () => this.#review.start());
      const notes = [this.#hints.summary(), this.#review.retry(), ...sideNotes(match)];
      paint(this.#prompt, ...movePrompt(match, board, review), ...notes);
    }
    // Whoever plays by keyboard is taken on to the next thing to choose.
    const active = document.activeElement;
    const isStranded = active === document.body || active?.matches(".target:not(.live)");
    if (this.#isByKeyboard && isStranded && !board.focus()) {
      const control = this.#prompt.querySelector(".choice:not([aria-disabled]), .primary");
      /** @type {HTMLElement | null} */ (control)?.focus();
    }
  }

  #heading() {
    const { id, name, title, players, mover } = this.#match.scene;
    const tags = players.map((player, seat) =>
      h("li", { class: seat === mover && "mover" }, nameTag(player), ` ${player.role}`),
    );
    return [
      h("span", { class: "title" }, name || title),
      h("ul", { class: "players" }, ...tags),
      button("How to play", () => showGuide({ id })),
    ];
  }

  /** @param {boolean} isThinking */
  #headline(isThinking) {
    const { scene, isPlayingBack, isLatest } = this.#match;
    const { draft, players, mover, situation, news, hand_over } = scene;
    if (draft) return "Make the screen match the table.";
    if (isPlayingBack && news.length) return news[0];
    if (hand_over && isLatest) return `Pass the screen to ${players[hand_over.seat].name}.`;
    return isThinking ? `${capitalized(players[mover ?? 0].name)} is thinking` : situation;
  }

  #paintTabs() {
    const match = this.#match;
    const cards = Object.entries(match.scene.board.cards);
    /** @type {Record<string, () => Node[]>} */
    const panes = {
      Story: () => [story(match, this.#review.verdicts)],
      Scores: () => [scoreSheet(match.scene)],
      Analysis: () => [this.#hints.pane(), this.#review.pane()],
    };
    if (cards.length || this.#tab === "Cards") {
      panes.Cards = () =>
        cards.map(([name, text]) => h("p", {}, h("strong", {}, name), cardText(name, text)));
    }
    const tabs = Object.keys(panes).map((tab) =>
      button(tab, () => this.#open(tab), { "aria-pressed": `${tab === this.#tab}` }),
    );
    this.#pane.ariaLabel = this.#tab;
    paint(this.#tabs, ...tabs);
    paint(this.#pane, h("div", { "data-key": this.#tab }, ...panes[this.#tab]()));
  }

  /**
   * @param {string} tab
   * @param {() => unknown} [then]
   */
  #open(tab, then) {
    this.#tab = tab;
    then?.();
    this.#paint();
    setTimeout(() => {
      this.#pane.scrollTop = 0;
      this.#scrollStory();
      if (then) this.#pane.scrollIntoView({ block: "nearest" });
    });
  }

  #scrollStory() {
    requestAnimationFrame(() => {
      /** @type {HTMLElement | null} */
      const current = this.#pane.querySelector("[aria-current]");
      if (current) this.#pane.scrollTop = current.offsetTop - this.#pane.clientHeight * 0.6;
    });
  }

  /** @param {KeyboardEvent | PointerEvent} event */
  #onInput(event) {
    const key = event instanceof KeyboardEvent ? event.key : "";
    const target = /** @type {Element} */ (event.target);
    if (!key || key === "Tab") this.#isByKeyboard = false;
    else if (target.closest(".board, .panels, .popup, .asking")) this.#isByKeyboard = true;
    if (key === "Escape") this.#board.cancel();
  }
}
