// Controls for options and components, chosen by the shape of their values.

/** @import {Player, Setting, Value} from "./types.js" */
/** @typedef {(value: Value) => void} Change */

import { button, capitalized, fold, h, nameTag, select, toggle } from "./dom.js";

const LONGEST_OPEN_LIST = 8;

/** @type {Record<string, string>} */
const BADGES = { assumed: "assumed", overridden: "changed" };

/** @param {string} key */
export function nameOf(key) {
  return capitalized(key.replaceAll("_", " ").replaceAll(".", ": "));
}

/**
 * @param {Setting} setting
 * @param {Change} change
 * @param {() => void} reset
 */
export function settingRow(setting, change, reset) {
  const { key, value, provenance, words } = setting;
  const name = nameOf(key);
  const badge = BADGES[provenance];
  const isSwitch = typeof value === "boolean";
  const control = words.length
    ? select(
        words.map((word) => [word, word]),
        `${value}`,
        change,
        { "aria-label": name },
      )
    : !isSwitch && editor(name, value, change);
  const allowed =
    setting.allowed && !isSwitch && !words.length ? ` Allowed: ${setting.allowed}.` : "";
  return h(
    "div",
    { class: "setting" },
    h(
      "div",
      { class: "setting-head" },
      isSwitch ? toggle(name, value, change) : h("span", {}, name),
      badge && h("span", { class: `badge ${provenance}` }, badge),
      provenance === "overridden" &&
        button("Reset", reset, { class: "link", "aria-label": `Reset ${name}` }),
    ),
    control,
    h("p", { class: "small" }, setting.description + allowed),
  );
}

/**
 * An option that gives each seat a team, and is empty when there are none.
 * @param {number[]} teams
 * @param {Player[]} players
 * @param {Change} change
 */
export function teamControls(teams, players, change) {
  const alternate = players.map((_, seat) => seat % Math.max(2, Math.ceil(players.length / 2)));
  /** @type {[number, string][]} */
  const names = players.slice(1).map((_, team) => [team, `Team ${team + 1}`]);
  const rows = players.slice(0, teams.length).map((player, seat) => {
    const control = select(names, teams[seat], (team) => change(teams.with(seat, Number(team))), {
      "aria-label": `Team of ${player.name}`,
    });
    return h("label", { class: "field" }, nameTag(player), control);
  });
  return [toggle("Play in teams", teams.length > 0, (on) => change(on ? alternate : [])), ...rows];
}

/**
 * @param {string} name
 * @param {Value} value
 * @param {Change} change
 * @returns {HTMLElement}
 */
function editor(name, value, change) {
  if (Array.isArray(value) && typeof value[0] === "object") return listEditor(name, value, change);
  if (typeof value === "object" && !Array.isArray(value)) {
    const fields = Object.keys(value)
      .sort()
      .map((field) => {
        const control = editor(`${name}, ${field}`, value[field], (inner) =>
          change({ ...value, [field]: inner }),
        );
        return h("label", {}, h("span", { class: "small" }, field), control);
      });
    return h("div", { class: "parts" }, ...fields);
  }
  /** @type {(text: string) => Value} */
  const read = (text) => {
    if (Array.isArray(value)) return text.split(/[\s,]+/).filter(Boolean);
    return typeof value === "number" ? Number(text) : text;
  };
  return h("input", {
    type: typeof value === "number" ? "number" : "text",
    value: Array.isArray(value) ? value.join(", ") : `${value}`,
    "aria-label": name,
    onchange: ({ target }) => change(read(target.value)),
  });
}

/**
 * @param {string} name
 * @param {Value[]} items
 * @param {Change} change
 */
function listEditor(name, items, change) {
  const rows = items.map((item, index) =>
    h(
      "div",
      { class: "parts" },
      editor(`${name} ${index + 1}`, item, (inner) => change(items.with(index, inner))),
      button("Remove", () => change(items.toSpliced(index, 1)), {
        class: "link",
        disabled: items.length === 1,
        "aria-label": `Remove ${name} ${index + 1}`,
      }),
    ),
  );
  const add = button("Add one", () => change([...items, items[items.length - 1]]), {
    class: "link",
    "aria-label": `Add to ${name}`,
  });
  return items.length > LONGEST_OPEN_LIST
    ? fold(`${name}: every entry`, ...rows, add)
    : h("div", {}, ...rows, add);
}
