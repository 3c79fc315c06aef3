// The graph of a review: each seat's chances through the game, with its faults marked.

/** @import {Review, Scene, Verdict} from "./types.js" */

import { capitalized, svg } from "./dom.js";

const WIDTH = 320;
const HEIGHT = 96;
const INSET = 6;

/**
 * @param {Review} review
 * @param {Scene} scene
 * @param {(at: number) => unknown} goTo
 */
export function graph({ verdicts, is_duel, measure, axis }, scene, goTo) {
  const first = verdicts[0];
  /** In a duel one line tells all, from the side of the first seat that was graded. */
  const lineOf = (/** @type {Verdict} */ verdict) => (is_duel ? first.seat : verdict.seat);
  /** @type {(at: number) => number} */
  const x = (at) =>
    INSET +
    ((WIDTH - 2 * INSET) * Math.max(0, at - first.at)) / Math.max(1, scene.total - first.at);
  /** @type {(verdict: Verdict) => number} */
  const y = (verdict) => {
    const value = lineOf(verdict) === verdict.seat ? verdict.value : 1 - verdict.value;
    return INSET + ((HEIGHT - 2 * INSET) * (axis[1] - value)) / (axis[1] - axis[0]);
  };
  const lines = [...Map.groupBy(verdicts, lineOf)].map(([seat, own]) =>
    svg("polyline", {
      points: own.map((each) => `${x(each.at)},${y(each)}`).join(" "),
      stroke: scene.players[seat].colour,
    }),
  );
  const faults = verdicts
    .filter(({ is_fault }) => is_fault)
    .map((fault) =>
      svg("circle", { cx: x(fault.at), cy: y(fault), r: 4, class: `grade ${fault.grade}` }),
    );
  const title = is_duel
    ? `${capitalized(scene.players[first.seat].name)}'s ${measure}`
    : capitalized(measure);
  const element = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Graph: ${title}`,
    },
    svg("path", { class: "axis", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "cursor", d: `M${x(scene.at)} 0V${HEIGHT}` }),
    svg("text", { x: INSET, y: 13 }, title),
    ...lines,
    ...faults,
  );
  element.addEventListener("click", (event) => {
    const clicked = (event.offsetX / element.clientWidth) * WIDTH;
    const gap = (/** @type {Verdict} */ { at }) => Math.abs(x(at) - clicked);
    goTo(verdicts.toSorted((a, b) => gap(a) - gap(b))[0].at);
  });
  return element;
}
