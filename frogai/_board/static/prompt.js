// What must happen next, and the buttons that make it happen.

/** @import {BoardView} from "./board.js" */
/** @import {Child} from "./dom.js" */
/** @import {Match} from "./match.js" */
/** @import {Choice, Offer} from "./types.js" */

import { ask, button, capitalized, fold, h, toggle } from "./dom.js";

const MOST_EDITS_UNFOLDED = 12;

/**
 * @param {Match} match
 * @param {BoardView} board
 * @returns {Child[]}
 */
export function movePrompt(match, board) {
  const { scene } = match;
  if (match.isPlayingBack) {
    return [button("Skip to now", () => match.goTo(null), { class: "link" })];
  }
  const isPast = !scene.can_move && board.remaining.length > 0;
  return [
    !match.isLatest &&
      scene.mode !== "record" &&
      button("Back to now", () => match.goTo(null), { class: "primary" }),
    scene.orders.length > 0 &&
      h(
        "div",
        { class: "orders" },
        h("strong", {}, `Make ${scene.orders.length > 1 ? "these moves" : "this move"} for frogai`),
        h("ol", {}, ...scene.orders.map((order) => h("li", {}, order))),
      ),
    match.isLatest &&
      scene.offers_draw &&
      h(
        "div",
        { class: "notice" },
        "This position keeps recurring. ",
        button("Agree a draw", () => match.act("draw"), { class: "link" }),
      ),
    handOver(match),
    scene.mode === "play" &&
      scene.mover === null &&
      h("a", { class: "button", href: `#new/${scene.game}` }, "New game"),
    instruction(
      board,
      isPast
        ? "To try another move, choose what is outlined."
        : "Choose something that is outlined in yellow.",
    ),
    ...scene.board.offers.map((offer, index) => offered(offer, index, board)),
  ];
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
  return [
    h("p", { class: fault ? "fault" : "sound" }, capitalized(fault) || "This position is legal."),
    h(
      "div",
      { class: "row" },
      button("Done", () => match.act("finish_draft"), {
        class: "primary",
        disabled: Boolean(fault),
      }),
      button("Undo", () => match.act("undo"), { disabled: !edits }),
      button("Cancel", () => match.act("drop_draft")),
    ),
    instruction(board, "Choose a place on the board, or a part of a player's panel, to change it."),
    lastEdit &&
      toggle(`Keep doing this: ${lastEdit}`, board.brush === lastEdit, (on) => {
        board.brush = on ? lastEdit : "";
      }),
    ...[...groups].map(([group, choices]) =>
      group && isLong
        ? fold(group, buttons(choices, board))
        : h("div", {}, group && h("h3", {}, group), buttons(choices, board)),
    ),
  ];
}

/**
 * @param {BoardView} board
 * @param {string} opening
 */
function instruction(board, opening) {
  if (!board.clicked.length) return board.hasTargets && h("p", { class: "small" }, opening);
  const next = board.hasTargets ? "Now choose where. " : "Now choose what. ";
  return h(
    "p",
    { class: "small" },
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
  return h(
    "div",
    {},
    index > 0 && offer.heading && h("h3", {}, offer.heading),
    buttons(choices, board),
  );
}

/**
 * @param {Choice[]} choices
 * @param {BoardView} board
 */
function buttons(choices, board) {
  return h("div", { class: "choices" }, ...board.buttons(choices));
}

/**
 * People who share a screen pass it on behind a curtain, so that neither sees the other's cards.
 * @param {Match} match
 */
function handOver(match) {
  const { mode, mover, seats, can_move, players } = match.scene;
  if (mode !== "play" || !match.isLatest || can_move || mover === null || !seats.includes(mover)) {
    return null;
  }
  const { name } = players[mover];
  const curtain = () => {
    const show = () => match.lookFrom(mover);
    ask(`Pass the screen to ${name}`, [[`I am ${name}`, show]]).classList.add("curtain");
  };
  return button(`Pass the screen to ${name}`, curtain, { class: "primary" });
}
