// The game so far, a turn at a time, with its faults marked and the lines that leave it.

/** @import {Match} from "./match.js" */
/** @import {Entry, Verdict} from "./types.js" */

import { button, h, nameTag, small } from "./dom.js";

/** @type {Record<string, string>} */
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Match} match
 * @param {Verdict[]} verdicts
 */
export function story(match, verdicts) {
  const { at, step, players } = match.scene;
  const faults = verdicts.filter(({ is_fault }) => is_fault);

  /** @param {Entry} entry */
  const item = (entry) => {
    const grade = faults.find(({ nodes }) => nodes.includes(entry.at))?.grade;
    const isFirst = !entry.told.length || faults.some(({ nodes }) => nodes[0] === entry.at);
    const words = h(
      "span",
      {},
      grade && isFirst && h("b", { class: `grade ${grade}` }, `${MARKS[grade]} ${grade} `),
      ...entry.told.map(({ text, is_notable }) =>
        h(is_notable ? "strong" : "span", {}, `${text} `),
      ),
    );
    const attributes = { tabindex: -1, "aria-current": entry.at === at && "step" };
    const others = entry.variations.map((other) =>
      button(
        `${other.is_game ? "In the game" : "Instead"}: ${other.text}`,
        () => match.goTo(other.at),
        {
          class: "instead",
        },
      ),
    );
    const own = button(words, () => match.goTo(entry.at), attributes);
    return h("div", { "data-key": entry.at }, own, ...others);
  };

  const turns = match.scene.story.flatMap(({ seat, entries }) => {
    const told = entries.filter((entry) => entry.step <= step || !match.isPlayingBack);
    if (!told.length) return [];
    const name = seat >= 0 && nameTag(players[seat]);
    return h("li", { "data-key": entries[0].at }, name, ...told.map(item));
  });
  return turns.length ? h("ol", { class: "story" }, ...turns) : small("Nothing has happened yet.");
}
