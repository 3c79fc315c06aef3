// The first screen: the games, a way to open a file, and earlier games.

/** @import {Home, Listing, Saved} from "./types.js" */

import { call, linkTo, upload } from "./api.js";
import { ask, button, byId, capitalized, h, picture } from "./dom.js";
import { showForm } from "./form.js";

const MODES = {
  play: "Played here",
  table: "At a real table",
  analysis: "Analysis",
  retry: "Retry",
  record: "Opened from a file",
};

/**
 * @param {HTMLElement} main
 * @param {string} game If any, its form is opened.
 * @param {string | undefined} mode
 * @param {AbortSignal} signal
 */
export async function showHome(main, game, mode, signal) {
  /** @type {Home} */
  const home = await call("home", {}, signal);
  const extras = home.games.filter((each) => !each.svg);
  document.title = "frogai";
  byId("place").textContent = "";
  main.className = "home";
  main.replaceChildren(
    h("h1", {}, "Choose a game"),
    h("div", { class: "games" }, ...home.games.filter((each) => each.svg).map(gameCard)),
    h("div", { class: "shelf-head" }, h("h2", {}, "Earlier games"), fileButton()),
    home.saved.length
      ? h("ul", { class: "shelf" }, ...home.saved.map(savedItem))
      : h("p", { class: "empty" }, "None yet. Every game is saved as you play, and listed here."),
    h("p", { class: "small" }, `Saved in ${home.folder}`),
    h(
      "p",
      { class: "small extras" },
      "Small test games:",
      ...extras.map((each) => h("a", { href: `#new/${each.name}` }, each.title)),
    ),
  );
  if (game) await showForm(game, mode, signal);
}

/** @param {Listing} game */
function gameCard(game) {
  /** @type {(mode: string, label: string, kind?: string) => HTMLElement} */
  const link = (mode, label, kind = "") =>
    h(
      "a",
      {
        href: `#new/${game.name}/${mode}`,
        class: `button ${kind}`,
        "aria-label": `${label}: ${game.title}`,
      },
      label,
    );
  const [fewest, most] = [game.player_counts[0], game.player_counts.at(-1)];
  return h(
    "article",
    {},
    h(
      "a",
      { href: `#new/${game.name}`, class: "cover", tabindex: -1, "aria-hidden": "true" },
      picture(game.svg),
    ),
    h("h2", {}, game.title),
    h("p", { class: "small" }, `${fewest === most ? most : `${fewest} to ${most}`} players`),
    link("play", "Play", "primary"),
    h("div", { class: "row" }, link("table", "At a real table"), link("analysis", "Analyse")),
  );
}

/** @param {Saved} saved */
function savedItem(saved) {
  const when = new Date(saved.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const isOpen = !saved.result && saved.mode !== "record";
  return h(
    "li",
    {},
    h(
      "a",
      { href: linkTo(saved.id) },
      h("strong", {}, saved.title),
      h("span", { class: isOpen && "open" }, isOpen ? "Go on playing" : capitalized(saved.result)),
      h("span", { class: "small" }, `${MODES[saved.mode]} · ${when}`),
    ),
  );
}

function fileButton() {
  const input = h("input", { type: "file", accept: ".json,.toml,.jsonl", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) openFile(file);
  });
  return h(
    "span",
    {},
    input,
    button("Open a position, record or ladder log", () => input.click()),
  );
}

/** @param {File} file */
function openFile(file) {
  const number = h("input", { type: "number", min: 1, value: 1 });
  const open = async () => {
    location.hash = linkTo((await upload(file, number.value)).id);
  };
  if (!file.name.toLowerCase().endsWith(".jsonl")) return open();
  return ask(
    "Which of the ladder's games?",
    [["Open", open]],
    h("label", { class: "field" }, "Game", number),
  );
}
