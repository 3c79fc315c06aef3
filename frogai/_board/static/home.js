// The first screen, with the games and the saved ones, and the list of a ladder's games.

/** @import {Ladder, Listing, Picture, Saved, Shelf} from "./types.js" */

import { call, download, linkTo, upload } from "./api.js";
import { button, capitalized, fold, h, paint, row, small, toast } from "./dom.js";
import { showForm } from "./form.js";
import { rename } from "./tools.js";

const PAGE = 24;
const MODES = { play: "", table: "at a real table", analysis: "analysis", record: "from a file" };

/** @param {Picture} picture */
function cover({ svg, backdrop }) {
  const backed = svg.replace("<svg ", `<svg style="background:${backdrop}" `);
  return h("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(backed)}` });
}

/**
 * @param {() => HTMLElement} clear Empties the page.
 * @param {string} game If any, its form is opened.
 * @param {string | undefined} mode
 * @param {AbortSignal} signal
 */
export async function showHome(clear, game, mode, signal) {
  /** @type {{games: Listing[], folder: string}} */
  const { games, folder } = await call("home", {}, signal);
  const shelf = new SavedGames(signal);
  /** @type {(event: any) => unknown} */
  const oninput = ({ target }) => shelf.search(target.value);
  const search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    oninput,
  });
  const extras = games.filter((each) => !each.svg);
  clear().append(
    h("h1", {}, "Choose a game"),
    h("div", { class: "games" }, ...games.filter((each) => each.svg).map(gameCard)),
    h("div", { class: "shelf-head" }, h("h2", {}, "Your games"), search, fileButton()),
    shelf.element,
    small(`Saved in ${folder}`),
    h(
      "p",
      { class: "small extras" },
      "Small test games:",
      ...extras.map((each) => h("a", { href: `#new/${each.name}` }, each.title)),
    ),
  );
  await Promise.all([game && showForm(game, mode, signal), shelf.load()]);
}

/** @param {Listing} game */
function gameCard(game) {
  /** @type {(mode: string, label: string, kind?: string) => HTMLElement} */
  const link = (mode, label, kind = "") => {
    const [href, name] = [`#new/${game.name}/${mode}`, `${label}: ${game.title}`];
    return h("a", { href, class: `button ${kind}`, "aria-label": name }, label);
  };
  const [fewest, most] = [game.player_counts[0], game.player_counts.at(-1)];
  const href = `#new/${game.name}`;
  return h(
    "article",
    {},
    h("a", { href, class: "cover", tabindex: -1, "aria-hidden": "true" }, cover(game)),
    h("h2", {}, game.title),
    small(`${fewest === most ? most : `${fewest} to ${most}`} players`),
    link("play", "Play", "primary"),
    row(link("table", "At a real table"), link("analysis", "Analyse")),
  );
}

class SavedGames {
  element = h("div", { class: "stack" });
  #asked = { words: "", count: PAGE };
  /** @type {Shelf} */
  #shelf = { saved: [], strays: [], has_more: false, is_behind: true };
  /** @type {Map<string, Picture>} */
  #pictures = new Map();
  #ticket = 0;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** @param {string} words */
  search(words) {
    this.#asked = { words, count: PAGE };
    return this.load();
  }

  async load() {
    const ticket = ++this.#ticket;
    do {
      const shelf = await call("saved", this.#asked, this.#signal);
      if (ticket !== this.#ticket) return;
      this.#shelf = shelf;
      this.#paint();
    } while (this.#shelf.is_behind);
    for (const { id } of this.#shelf.saved) {
      if (ticket !== this.#ticket || this.#pictures.has(id)) continue;
      this.#pictures.set(id, await call("thumbnail", { id }, this.#signal));
      this.#paint();
    }
  }

  #paint() {
    const { saved, strays, has_more, is_behind } = this.#shelf;
    const more = () => {
      this.#asked.count += PAGE;
      return this.load();
    };
    const none = this.#asked.words ? "No game fits." : "None yet. Every game is saved as you play.";
    paint(
      this.element,
      saved.length > 0 && h("ul", { class: "shelf" }, ...saved.map((each) => this.#item(each))),
      !saved.length && !is_behind && h("p", { class: "empty" }, none),
      is_behind && small("Reading the files in the folder…"),
      has_more && button("Show more", more),
      strays.length > 0 &&
        fold("Files in the folder that are not games", ...strays.map((stray) => small(stray))),
    );
  }

  /** @param {Saved} saved */
  #item({ id, name, title, mode, seats, result, time }) {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const isOpen = !result && mode !== "record";
    const who = seats.map(([seat, role]) => (role ? `${seat}: ${role}` : seat)).join(" · ");
    const picture = this.#pictures.get(id);
    /** @type {(is_deleted: boolean) => Promise<void>} */
    const setDeleted = async (is_deleted) => {
      await call("delete", { id, is_deleted });
      const undo = button("Undo", () => setDeleted(false));
      is_deleted ? toast(`Deleted ${name || title}. `, undo) : toast();
      await this.load();
    };
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const tool = (label, action) =>
      button(label, action, { class: "link", "aria-label": `${label} ${name || title}` });
    return h(
      "li",
      { "data-key": id },
      h(
        "a",
        { href: linkTo(id) },
        h("span", { class: "cover" }, picture && cover(picture)),
        h("strong", {}, name || title),
        h("span", { class: isOpen && "open" }, isOpen ? "Go on playing" : capitalized(result)),
        h("span", { class: "small" }, capitalized(who)),
        h(
          "span",
          { class: "small" },
          capitalized([name && title, MODES[mode], when].filter(Boolean).join(" · ")),
        ),
      ),
      h(
        "div",
        { class: "actions" },
        tool("Rename", () => rename(id, name, () => this.load())),
        tool("Export", () => call("export", { id }).then(download)),
        tool("Delete", () => setDeleted(true)),
      ),
    );
  }
}

function fileButton() {
  const input = h("input", { type: "file", accept: ".json,.toml,.jsonl", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    const { id } = await upload(file);
    location.hash = id ? linkTo(id) : "#ladder";
  });
  return h(
    "span",
    {},
    input,
    button("Open a file", () => input.click(), { title: "A position, a record or a ladder's log" }),
  );
}

/**
 * @param {() => HTMLElement} clear
 * @param {AbortSignal} signal
 */
export async function showLadder(clear, signal) {
  const list = h("div", { class: "stack" });
  /** @type {(number: number) => Promise<void>} */
  const open = async (number) => {
    location.hash = linkTo((await call("pick", { number }, signal)).id);
  };
  /** @type {(count: number) => Promise<string>} */
  const load = async (count) => {
    /** @type {Ladder} */
    const { name, games, has_more } = await call("ladder", { count }, signal);
    const items = games.map(({ bots, scores, payoffs, moves }, index) => {
      const seats = bots.map((bot, seat) =>
        h(
          payoffs[seat] === Math.max(...payoffs) ? "strong" : "span",
          {},
          `${bot} (${scores[seat]})`,
        ),
      );
      const length = h("span", { class: "small" }, `${moves} moves`);
      const words = h("span", {}, h("span", {}, `Game ${index + 1}`), ...seats, length);
      return button(words, () => open(index + 1), { class: "fixture" });
    });
    paint(list, ...items, has_more && button("Show more", () => load(4 * count)));
    return name;
  };
  const name = await load(4 * PAGE);
  clear().append(h("h1", {}, `The games of ${name}`), list);
}
