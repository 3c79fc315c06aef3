// What must happen next, and the buttons that make it happen.

/** @import {BoardView} from "./board.js" */
/** @import {Child} from "./dom.js" */
/** @import {Match} from "./match.js" */
/** @import {Choice, Offer} from "./types.js" */

import { ask, button, capitalized, fold, h, row, small, toggle } from "./dom.js";
import { scoreSheet } from "./scores.js";

const MOST_EDITS_UNFOLDED = 12;

/**
 * The choices come first, so that nothing which comes and goes can move them.
 * @param {Match} match
 * @param {BoardView} board
 * @param {() => void} review
 * @returns {Child[]}
 */
export function movePrompt(match, board, review) {
  const { scene } = match;
  if (match.isPlayingBack) {
    return [
      h("p", {}, scene.news.slice(1).join(" ")),
      button("Skip to now", () => match.goTo(null), { class: "link" }),
    ];
  }
  const { hand_over, players, orders } = scene;
  if (hand_over && match.isLatest) {
    const show = () => match.look({ claim: hand_over.claim });
    return [
      small("Nobody's cards are shown until then."),
      button(`I am ${players[hand_over.seat].name}`, show, { class: "primary" }),
    ];
  }
  const isEnd = scene.mover === null;
  const opening = scene.can_move ? "Choose" : "To try another move, choose";
  const where = board.isInPanels ? " in a player's panel" : "";
  return [
    orders.length > 0 &&
      h(
        "div",
        { class: "orders" },
        h("strong", {}, `Make ${orders.length > 1 ? "these moves" : "this move"} for frogai`),
        h("ol", {}, ...orders.map((order) => h("li", {}, order))),
      ),
    ...scene.board.offers.map((offer, index) => offered(offer, index, board)),
    instruction(board, `${opening} something that is outlined${where}.`),
    isEnd && scoreSheet(scene),
    isEnd &&
      match.isLatest &&
      row(
        button(scene.is_sealed ? "Show all cards and review" : "Review the game", review, {
          class: "primary",
        }),
        h("a", { class: "button", href: `#new/${scene.game}` }, "New game"),
      ),
  ];
}

/**
 * @param {Match} match
 * @returns {Child[]}
 */
export function sideNotes(match) {
  const { scene } = match;
  const isAway = !match.isLatest && !match.isPlayingBack;
  const back = button("Back to the game", () => match.goTo(null), { class: "link" });
  const resume = () => match.act("resume", { at: scene.at });
  return [
    scene.warning && h("p", { class: "fault", role: "alert" }, scene.warning),
    match.isLatest &&
      scene.offers_draw &&
      notice(
        "This game is going round in circles. ",
        button("Agree a draw", () => match.act("draw"), { class: "link" }),
      ),
    scene.line === "guessed" &&
      notice("A variation, with new luck, and guesses for any cards that were hidden. ", back),
    scene.line === "other" &&
      notice(
        "This line is not the game's own. ",
        back,
        " ",
        scene.is_playable && button("Make it the game", resume, { class: "link" }),
      ),
    scene.line === "game" && isAway && scene.mode !== "record" && h("p", {}, back),
    lesson(match),
  ];
}

/** @param {Child[]} children */
function notice(...children) {
  return h("p", { class: "notice" }, ...children);
}

/** The last lesson to be shown. It counts as learnt once the decision has been made. */
let teaching = "";

/** @param {Match} match */
function lesson({ scene, isPlayingBack }) {
  const { game, lesson } = scene;
  const key = lesson && !isPlayingBack ? `lesson ${game} ${lesson.key}` : "";
  if (teaching && key !== teaching) localStorage.setItem(teaching, "learnt");
  teaching = key;
  if (!lesson || !key || localStorage.getItem(key)) return null;
  return h("p", { class: "lesson" }, h("strong", {}, `${lesson.title}.`), ` ${lesson.text}`);
}

/**
 * @param {Match} match
 * @param {BoardView} board
 * @param {string} lastEdit The label of the last edit that was made on the board.
 * @returns {Child[]}
 */
export function draftPrompt(match, board, lastEdit) {
  const { fault, edits } = match.scene.draft ?? { fault: "", edits: 0 };
  const groups = Map.groupBy(
    board.clicked.length && !board.hasTargets ? [] : board.complete,
    ({ group }) => group,
  );
  const isLong = board.complete.length > MOST_EDITS_UNFOLDED;
  const drop = () => match.act("drop_draft");
  const confirm = () =>
    ask(`Throw away ${edits > 1 ? `these ${edits} changes` : "this change"}?`, [
      ["Keep editing", () => {}],
      ["Throw away", drop],
    ]);
  return [
    row(
      button("Done", () => match.act("finish_draft"), {
        class: "primary",
        disabled: Boolean(fault),
      }),
      button("Undo", () => match.act("undo"), { disabled: !edits }),
      button("Cancel", edits ? confirm : drop),
    ),
    h("p", { class: fault ? "fault" : "sound" }, capitalized(fault) || "This position is legal."),
    instruction(board, "Choose a place on the board, or a part of a player's panel, to change it."),
    lastEdit &&
      toggle(`Keep doing this: ${lastEdit}`, board.brush === lastEdit, (on) => {
        board.brush = on ? lastEdit : "";
      }),
    ...[...groups].map(([group, choices]) =>
      group && isLong
        ? fold(group, buttons(choices, board))
        : h("div", { "data-key": group }, group && h("h2", {}, group), buttons(choices, board)),
    ),
  ];
}

/**
 * @param {BoardView} board
 * @param {string} opening
 */
function instruction(board, opening) {
  if (!board.clicked.length) return board.hasTargets && small(opening);
  const next = board.hasTargets ? "Now choose where. " : "Now choose what. ";
  return small(
    next,
    button("Start again", () => board.cancel(), { class: "link" }),
  );
}

/**
 * @param {Offer} offer
 * @param {number} index
 * @param {BoardView} board
 */
function offered(offer, index, board) {
  const isInPopup = board.clicked.length > 0 && !board.hasTargets;
  const choices = board.complete.filter((choice) => offer.choices.includes(choice));
  if (isInPopup || !choices.length) return null;
  if (offer.is_folded && !board.clicked.length)
    return fold(index ? offer.heading : "Other choices", buttons(choices, board));
  const heading = index > 0 && offer.heading && h("h2", {}, offer.heading);
  return h("div", { "data-key": index }, heading, buttons(choices, board));
}

/**
 * @param {Choice[]} choices
 * @param {BoardView} board
 */
function buttons(choices, board) {
  return h("div", { class: "choices" }, ...board.buttons(choices));
}
