// The score sheets side by side, in order of standing once the game is over.

/** @import {Scene} from "./types.js" */

import { h, nameTag } from "./dom.js";

const PLACES = ["1st", "2nd", "3rd"];

/** @param {Scene} scene */
export function scoreSheet({ scores, players }) {
  const seats = [...scores.keys()].sort((a, b) => (scores[a].place ?? 0) - (scores[b].place ?? 0));
  /** @type {(label: string, cell: (seat: number) => Node) => Node} */
  const line = (label, cell) => h("tr", {}, h("th", { scope: "row" }, label), ...seats.map(cell));
  const heads = seats.map((seat) => {
    const { place } = scores[seat];
    const rank = place !== null && seats.length > 1 && (PLACES[place - 1] ?? `${place}th`);
    const attributes = { scope: "col", class: place === 1 && "winner", title: players[seat].role };
    return h("th", attributes, h("div", {}, rank), nameTag(players[seat]));
  });
  const lines = scores[0].lines.map(({ label }, index) =>
    line(label, (seat) => {
      const { points, detail } = scores[seat].lines[index];
      return h("td", { title: detail }, `${points}`, seats.length < 3 && h("div", {}, detail));
    }),
  );
  const totals = line("Total", (seat) => h("td", {}, `${scores[seat].total}`));
  return h(
    "table",
    { class: "scores", "aria-label": "Score sheet" },
    h("thead", {}, h("tr", {}, h("td"), ...heads)),
    h("tbody", {}, ...lines),
    h("tfoot", {}, totals),
  );
}
