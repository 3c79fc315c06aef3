// Plays out a move's effects. Copies of the pieces travel over the picture, a beat for each effect.

/** @import {Animation, Track} from "./types.js" */

import { svg } from "./dom.js";

export const BEAT_MS = 380;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Finds each track's piece at one end of its way, and copies it where it stands.
 * @param {SVGSVGElement} root
 * @param {Track[]} tracks
 * @param {"first" | "last"} end
 */
function copies(root, tracks, end) {
  /** @type {SVGGElement[]} */
  const pieces = [...root.querySelectorAll("g")].filter(({ dataset }) => dataset.piece);
  return tracks.map((track) => {
    const index = pieces.findLastIndex(
      ({ dataset }) =>
        dataset.piece === track[end] && ["", `${track.colour}`].includes(`${dataset.colour}`),
    );
    if (index < 0) return null;
    const [piece] = pieces.splice(index, 1);
    const toRoot = root.getScreenCTM()?.inverse();
    const { a, d, e, f } = toRoot?.multiply(piece.getScreenCTM() ?? undefined) ?? new DOMMatrix();
    const placed = svg("g", { transform: `matrix(${[a, 0, 0, d, e, f]})` }, piece.cloneNode(true));
    return { piece, sprite: svg("g", {}, placed) };
  });
}

/**
 * @param {Track} track
 * @param {number} beats
 * @param {boolean} stays Whether the sprite was copied at the end of its way, and not the start.
 * @returns {Keyframe[]}
 */
function keyframes({ legs }, beats, stays) {
  const all = legs.flatMap(({ points }) => points);
  const [x, y] = all.at(stays ? -1 : 0) ?? [0, 0];
  /** @type {Keyframe[]} */
  const frames = legs.flatMap(({ beat, points }) =>
    points.map((point, index) => ({
      offset: (beat + index / Math.max(1, points.length - 1)) / beats,
      translate: `${point[0] - x}px ${point[1] - y}px`,
      easing: "ease-in-out",
    })),
  );
  const [start, end] = [legs[0].beat / beats, ((legs.at(-1)?.beat ?? 0) + 1) / beats];
  if (all.length > legs.length) {
    const [first, last] = [frames[0], frames.at(-1)];
    const rest = { ...last, offset: end, opacity: Number(stays) };
    const seen = frames.map((frame) => ({ ...frame, opacity: 1 }));
    return [{ ...first, offset: 0, opacity: 1 }, ...seen, rest, { ...rest, offset: 1 }];
  }
  const [there, gone] = [
    { opacity: 1, translate: "0 0" },
    { opacity: 0, translate: stays ? "0 -26px" : "0 8px" },
  ];
  const [before, after] = stays ? [gone, there] : [there, gone];
  return [before, { ...before, offset: start }, { ...after, offset: end }, after];
}

/**
 * @param {SVGSVGElement} root
 * @param {Animation | null} animation
 * @param {() => void} redraw Puts the picture of the position after the move into `root`.
 */
export function playOut(root, animation, redraw) {
  for (const running of root.getAnimations({ subtree: true })) running.cancel();
  root.querySelector(".sprites")?.remove();
  if (!animation?.beats || calm.matches) return redraw();
  const { beats, tracks, bursts } = animation;
  const duration = beats * BEAT_MS;
  const leaving = copies(root, tracks, "first");
  redraw();
  const arriving = copies(root, tracks, "last");
  const layer = svg("g", { class: "sprites", "aria-hidden": "true" });
  root.append(layer);
  for (const [index, track] of tracks.entries()) {
    const arrived = track.vanishes ? null : arriving[index];
    const sprite = (arrived ?? leaving[index])?.sprite;
    if (!sprite) continue;
    // Frogs come last in the layer, to ride on whatever moves with them.
    layer[track.colour === null ? "prepend" : "append"](sprite);
    arrived?.piece.animate({ opacity: [0, 0] }, duration);
    const flight = sprite.animate(keyframes(track, beats, Boolean(arrived)), duration);
    flight.onfinish = () => sprite.remove();
  }
  for (const { beat, x, y, size, text } of bursts) {
    const ring = svg("circle", { class: "burst", cx: x, cy: y, r: size / 2 });
    const points = svg("text", { class: "points", x, y }, text);
    const timing = { delay: beat * BEAT_MS, duration: 2 * BEAT_MS, easing: "ease-out" };
    layer.append(ring, points);
    ring.animate({ opacity: [1, 0], scale: [0.7, 1.6] }, timing);
    const rise = { opacity: [1, 1, 0], translate: ["0 0", "0 -30px"] };
    points.animate(rise, { ...timing, duration: 3 * BEAT_MS });
  }
}
