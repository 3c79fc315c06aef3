// What can be done with a game besides moving.

/** @import {Match} from "./match.js" */

import { ask, button, capitalized, dialog, h, radios, repaint } from "./dom.js";
import { stepButtons } from "./moves.js";
import { Seats } from "./seats.js";

/**
 * @param {Match} match
 * @param {() => void} hint
 */
export function toolbar(match, hint) {
  const { scene } = match;
  const isGame = scene.mode !== "record";
  if (scene.mode === "retry") return null;
  return h(
    "div",
    { class: "row tools" },
    ...stepButtons(match).slice(1, 3),
    button("Hint", hint, { disabled: !scene.can_hint || match.isPlayingBack }),
    isGame && button("Undo", () => match.act("undo"), { disabled: !scene.can_undo }),
    scene.replay !== null &&
      button("Replay", () => match.replay(), { title: "Watch frogai's last moves again" }),
    !isGame && button("Play from here", () => goOnFrom(match), { disabled: scene.mover === null }),
    button("More", () => menu(match), { "aria-haspopup": "dialog" }),
  );
}

/** @param {Match} match */
function menu(match) {
  const { scene } = match;
  const isGame = scene.mode !== "record";
  const isOn = isGame && !scene.is_over;
  /** @type {[boolean, string, () => unknown][]} */
  const items = [
    [isGame && scene.can_edit, "Correct the position", () => match.act("begin_draft")],
    [scene.mover !== null, "Try other moves from here", () => match.branch({ mode: "analysis" })],
    [scene.mover !== null, "Start a game from here", () => goOnFrom(match)],
    [isOn && (scene.can_draw || scene.offers_draw), "Agree a draw", () => match.act("draw")],
    [isOn, "Resign", () => resign(match)],
  ];
  const shown = items.filter(([isShown]) => isShown);
  ask(
    "This game",
    shown.map(([, label, action]) => [label, action]),
    h("p", { class: "small" }, `Saved as ${scene.file}`),
  ).classList.add("menu");
}

/** @param {Match} match */
function resign(match) {
  const { mode, players, seats } = match.scene;
  const losers = mode === "play" ? seats : [...players.keys()];
  ask(
    "Resign?",
    losers.map((loser) => [
      `${capitalized(players[loser].name)} resigns`,
      () => match.act("resign", { loser }),
    ]),
  );
}

/** @param {Match} match */
function goOnFrom(match) {
  const { players, seat, mover } = match.scene;
  const seats = new Seats("play", Math.max(0, seat < 0 ? (mover ?? 0) : seat));
  const form = h("div", { class: "form" });
  /** @type {[string, string][]} */
  const modes = [
    ["play", "Play"],
    ["table", "At a real table"],
  ];
  const paint = () =>
    repaint(
      form,
      radios("What to do", modes, seats.mode, (mode) => {
        seats.mode = mode;
        paint();
      }),
      ...seats.controls(players, paint),
      h(
        "footer",
        {},
        button("Start", () => match.branch(seats.fields(players)), { class: "primary" }),
      ),
    );
  paint();
  dialog("Start a game from here", form);
}
