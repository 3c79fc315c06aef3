// The graph of a review: each seat's chances through the game, and what each turn threw away.

/** @import {Grades, Scene, Verdict} from "./types.js" */

import { capitalized, svg } from "./dom.js";

const WIDTH = 320;
const HEIGHT = 100;
const INSET = 6;

/**
 * @param {Grades} grades
 * @param {Scene} scene
 * @param {(at: number) => unknown} goTo
 */
export function graph({ verdicts, steps, is_duel, measure, axis }, scene, goTo) {
  const first = verdicts[0];
  /** In a duel one line tells all, from the side of the first seat that was graded. */
  const lineOf = (/** @type {Verdict} */ verdict) => (is_duel ? first.seat : verdict.seat);
  /** @type {(step: number) => number} */
  const x = (step) =>
    INSET +
    ((WIDTH - 2 * INSET) * Math.max(0, step - first.step)) / Math.max(1, steps - first.step);
  /** @type {(verdict: Verdict, value: number) => number} */
  const y = (verdict, value) => {
    const own = lineOf(verdict) === verdict.seat ? value : 1 - value;
    return INSET + ((HEIGHT - 2 * INSET) * (axis[1] - own)) / (axis[1] - axis[0]);
  };
  /** From what the best turn was worth, to what the played one was. */
  const drop = (/** @type {Verdict} */ each) =>
    [each.best_value, each.value].map((value) => `${x(each.step)},${y(each, value)}`).join(" ");
  const lines = [...Map.groupBy(verdicts, lineOf)].map(([seat, own]) =>
    svg("polyline", { points: own.map(drop).join(" "), stroke: scene.players[seat].colour }),
  );
  const faults = verdicts
    .filter(({ is_fault }) => is_fault)
    .map((fault) =>
      svg(
        "g",
        { class: `grade ${fault.grade}` },
        svg("polyline", { class: "drop", points: drop(fault) }),
        svg("circle", { cx: x(fault.step), cy: y(fault, fault.value), r: 3.5 }),
      ),
    );
  const title = is_duel
    ? `${capitalized(scene.players[first.seat].name)}'s ${measure}`
    : capitalized(measure);
  /** @type {(event: MouseEvent) => void} */
  const onclick = ({ offsetX, currentTarget }) => {
    const clicked = (offsetX / /** @type {Element} */ (currentTarget).clientWidth) * WIDTH;
    const gap = (/** @type {Verdict} */ { step }) => Math.abs(x(step) - clicked);
    goTo(verdicts.toSorted((a, b) => gap(a) - gap(b))[0].at);
  };
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return svg(
    "svg",
    { class: "graph", viewBox, role: "img", "aria-label": `Graph: ${title}`, onclick },
    svg("path", { class: "axis", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "cursor", d: `M${x(scene.step)} 0V${HEIGHT}` }),
    svg("text", { x: INSET, y: 13 }, title),
    ...lines,
    ...faults,
  );
}
