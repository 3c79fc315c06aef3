// The form that starts a game.

/** @import {Form, Setting, Value} from "./types.js" */
/** @typedef {"options" | "components"} Group */

import { call, download, linkTo, Refusal } from "./api.js";
import { button, capitalized, cardText, dialog, fold, h, paint, radios, small } from "./dom.js";
import { Seats } from "./seats.js";
import { nameOf, settingRow, teamControls } from "./settings.js";
import { showGuide } from "./tools.js";

const TEAMS = "teams"; // the option that gives each seat a team, in any game that has them

/**
 * @param {string} game
 * @param {string | undefined} mode
 * @param {AbortSignal} signal
 */
export async function showForm(game, mode, signal) {
  /** @type {Form} */
  const form = await call("form", { game }, signal);
  const { element } = new GameForm(game, form, mode);
  dialog(form.title, element).addEventListener("close", () => {
    history.replaceState(null, "", "#home");
  });
}

class GameForm {
  element = h("div", { class: "form" });
  #start = "new";
  #fault = "";
  /** @type {{file: string, text: string} | null} */
  #savedComponents = null;
  #checked = Promise.resolve();
  #form;
  #seats;
  #setup;

  /**
   * @param {string} game
   * @param {Form} form
   * @param {string | undefined} mode
   */
  constructor(game, form, mode) {
    const changed = form.components.filter((setting) => setting.provenance === "overridden");
    this.#form = form;
    this.#seats = new Seats(mode);
    this.#setup = {
      game,
      players: form.players.length,
      options: /** @type {Record<string, Value>} */ ({}),
      components: Object.fromEntries(changed.map((setting) => [setting.key, setting.value])),
    };
    this.#paint();
  }

  /** The server judges each change. One that it refuses stays in the form, beside the cause. */
  #check() {
    this.#savedComponents = null;
    this.#checked = this.#checked.then(async () => {
      try {
        this.#form = await call("form", this.#setup);
        this.#fault = "";
      } catch (error) {
        this.#fault = error instanceof Refusal ? capitalized(error.message) : "";
      }
      this.#paint();
    });
  }

  #paint() {
    const form = this.#form;
    const teams = form.options.find((setting) => setting.key === TEAMS);
    const variants = form.options.filter((setting) => setting !== teams);
    const changed = () => this.#paint();
    paint(
      this.element,
      this.#seats.modes(changed),
      form.player_counts.length > 1 && this.#playerCount(),
      ...this.#seats.controls(form.players, changed),
      ...(teams ? this.#teams() : []),
      this.#starts().length > 1 &&
        radios("Start from", this.#starts(), this.#chosenStart(), (start) => {
          this.#start = start;
        }),
      variants.length > 0 &&
        fold("Variants and house rules", ...variants.map((each) => this.#row("options", each))),
      form.components.length > 0 && this.#components(),
      this.#assumptions(),
      form.note && small(form.note.replaceAll("`", "")),
      h(
        "footer",
        {},
        this.#fault && h("p", { class: "fault", role: "alert" }, this.#fault),
        button("Start", () => this.#submit(), {
          class: "primary",
          autofocus: true,
          disabled: Boolean(this.#fault),
        }),
        button("How to play", () => showGuide(this.#setup), { class: "link" }),
      ),
    );
  }

  #playerCount() {
    /** @type {[number, string][]} */
    const counts = this.#form.player_counts.map((count) => [
      count,
      count === 1 ? "Solitaire" : `${count}`,
    ]);
    return radios("Players", counts, this.#setup.players, (count) => {
      this.#setup.players = Number(count);
      delete this.#setup.options[TEAMS];
      this.#check();
    });
  }

  #teams() {
    const teams = /** @type {number[]} */ (this.#setup.options[TEAMS] ?? []);
    return teamControls(teams, this.#form.players, (value) => {
      this.#setup.options[TEAMS] = value;
      this.#check();
    });
  }

  #starts() {
    const isTable = this.#seats.mode === "table";
    /** @type {[string, string][]} */
    const starts = [["new", isTable ? "Our own deal" : "A new deal"]];
    if (isTable && this.#form.has_layout) starts.push(["layout", "A layout to copy"]);
    if (this.#form.can_edit) starts.push(["position", "A position I set up"]);
    return starts;
  }

  #chosenStart() {
    return this.#starts().some(([start]) => start === this.#start) ? this.#start : "new";
  }

  /**
   * @param {Group} group
   * @param {Setting} setting
   */
  #row(group, setting) {
    const given = this.#setup[group];
    const { key } = setting;
    const shown =
      this.#fault && key in given
        ? { ...setting, value: given[key], provenance: "overridden" }
        : setting;
    /** @type {(value: Value) => void} */
    const change = (value) => {
      given[key] = value;
      this.#check();
    };
    return settingRow(shown, change, () => {
      delete given[key];
      this.#check();
    });
  }

  #components() {
    const families = Map.groupBy(this.#form.components, ({ key }) =>
      key.split(".").slice(0, -1).join("."),
    );
    const rows = [...families].map(([family, settings]) => {
      const members = settings.map((setting) => this.#row("components", setting));
      const name = capitalized(family.split(".").at(-1) ?? "");
      const card = name in this.#form.cards && cardText(name, this.#form.cards[name]);
      return family ? fold(nameOf(family), card, ...members) : h("div", {}, ...members);
    });
    const saved = this.#savedComponents;
    const name = `${this.#setup.game}-components.json`;
    return fold(
      "Components",
      ...rows,
      button("Save these components", () => this.#saveComponents(), {
        disabled: Boolean(this.#fault),
      }),
      saved &&
        h(
          "p",
          { class: "small", role: "status" },
          `Saved to ${saved.file}, where the board and every command start from them. `,
          button("Download a copy", () => download({ name, text: saved.text }), { class: "link" }),
        ),
    );
  }

  #assumptions() {
    const { options, components } = this.#form;
    const assumed = [...components, ...options].filter(
      (setting) => setting.provenance === "assumed",
    );
    const names = new Set(assumed.map(({ key }) => key.split(".")[0].replaceAll("_", " ")));
    const advice =
      "These are frogai's guesses, not the publisher's. If your box differs, correct them above.";
    return (
      names.size > 0 &&
      h(
        "p",
        { class: "small" },
        h("span", { class: "badge assumed" }, "assumed"),
        ` ${capitalized([...names].join(", "))}. ${advice}`,
      )
    );
  }

  async #saveComponents() {
    await this.#checked;
    if (this.#fault) return;
    this.#savedComponents = await call("components", this.#setup);
    this.#paint();
  }

  async #submit() {
    await this.#checked;
    if (this.#fault) return;
    const seats = this.#seats.fields(this.#form.players);
    const { id } = await call("start", { ...this.#setup, ...seats, start: this.#chosenStart() });
    history.replaceState(null, "", "#home");
    location.hash = linkTo(id);
  }
}
