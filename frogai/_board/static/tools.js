// What can be done with a game besides moving.

/** @import {Match} from "./match.js" */
/** @import {Scene} from "./types.js" */

import { call, download, linkTo } from "./api.js";
import { ask, button, capitalized, dialog, h, paint, select, svg, toggle } from "./dom.js";
import { Seats } from "./seats.js";

/** @type {[string, string, string, (scene: Scene) => number | null][]} */
const STEPS = [
  ["Home", "First move", "M5 4v12M15 4l-7 6 7 6", () => 0],
  ["ArrowLeft", "Previous move", "M13 4l-7 6 7 6", ({ previous }) => previous],
  ["ArrowRight", "Next move", "M7 4l7 6-7 6", ({ next }) => next],
  ["End", "Last move", "M15 4v12M5 4l7 6-7 6", ({ line, last }) => (line === "game" ? null : last)],
];

/**
 * The same buttons in the same places, whatever can be done just now.
 * @param {Match} match
 * @param {(() => void) | null} hint
 */
export function toolbar(match, hint) {
  const { scene } = match;
  const steps = STEPS.map(([, label, d, place]) => {
    const icon = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d }));
    return button(icon, () => match.goTo(place(match.scene)), {
      class: "step repeats",
      title: label,
      "aria-label": label,
      "aria-disabled": `${(place(scene) ?? scene.tip) === scene.at}`,
    });
  });
  /** @type {(label: string, isOn: boolean, action: () => unknown) => HTMLElement} */
  const tool = (label, isOn, action) =>
    button(label, () => isOn && action(), { class: "repeats", "aria-disabled": `${!isOn}` });
  return [
    ...steps,
    tool("Hint", Boolean(hint) && scene.can_hint && !match.isPlayingBack, () => hint?.()),
    tool("Undo", scene.can_undo, () => match.act("undo")),
    tool("Redo", scene.can_redo, () => match.act("redo")),
    button("More", () => menu(match), { "aria-haspopup": "dialog" }),
  ];
}

/**
 * @param {Match} match
 * @param {KeyboardEvent} event
 */
export function stepByKey(match, event) {
  const isTaken = /** @type {Element} */ (event.target).closest("dialog, select, .popup");
  const step = STEPS.find(([key]) => key === event.key);
  if (!step || isTaken || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  match.goTo(step[3](match.scene));
}

/** @param {object} fields A saved game's id, or a setup. */
export async function showGuide(fields) {
  const { html } = await call("guide", fields);
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const page = h("article", { tabindex: 0 }, ...body.childNodes);
  const element = dialog("How to play", page);
  element.classList.add("guide");
  element.scrollTop = 0;
}

/**
 * @param {string} id
 * @param {string} name
 * @param {() => unknown} then
 */
export function rename(id, name, then) {
  const input = h("input", { value: name, maxlength: 80, "aria-label": "Name", autofocus: true });
  const save = () => call("rename", { id, name: input.value }).then(then);
  const element = ask("Name this game", [["Save", save]], input);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    element.close();
    save();
  });
}

/** @param {Match} match */
function menu(match) {
  const { scene, cursor } = match;
  const { id, parent, stops, seats, players } = scene;
  const isOn = scene.is_playable && !scene.is_over;
  /** @type {[unknown, string, () => unknown][]} */
  const items = [
    [scene.replay !== null, "Replay frogai's last moves", () => match.replay()],
    [scene.orders.length, "Let frogai choose again", () => match.act("rethink")],
    [scene.can_edit, "Correct the position", () => match.act("begin_draft")],
    [scene.mover !== null, "Start a game from here", () => goOnFrom(match)],
    [parent, "Open the game that this came from", () => parent && go(linkTo(parent.id, parent.at))],
    [true, "Rename", () => rename(id, scene.name, () => match.look({}))],
    [true, "Export", () => call("export", cursor).then(download)],
    [isOn && (scene.can_draw || scene.offers_draw), "Agree a draw", () => match.act("draw")],
    [isOn, "Resign", () => resign(match)],
  ];
  /** @type {[number, string][]} */
  const views = seats.map((seat) => [
    seat,
    seat < 0 ? "Everybody" : capitalized(players[seat].name),
  ]);
  ask(
    "This game",
    items.filter(([isShown]) => isShown).map(([, label, action]) => [label, action]),
    stops && toggle(stops.label, stops.is_on, (on) => match.act("stops", { stops: on })),
    scene.hides_cards && toggle("Show frogai's cards", cursor.peek, (peek) => match.look({ peek })),
    seats.length > 1 &&
      h(
        "label",
        { class: "field" },
        "Cards of",
        select(views, scene.seat, (seat) => match.look({ seat: Number(seat) })),
      ),
  ).classList.add("menu");
}

/** @param {string} link */
function go(link) {
  location.hash = link;
}

/** @param {Match} match */
function resign(match) {
  const { mode, players, people } = match.scene;
  const losers = mode === "play" ? people : [...players.keys()];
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
  const start = () => match.branch(seats.fields(players));
  const changed = () =>
    paint(
      form,
      seats.modes(changed),
      ...seats.controls(players, changed),
      h("footer", {}, button("Start", start, { class: "primary" })),
    );
  changed();
  dialog("Start a game from here", form);
}
