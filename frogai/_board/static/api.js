// Calls to the server.

import { byId } from "./dom.js";

/** A request that the server would not carry out, with a cause for people to read. */
export class Refusal extends Error {}

/** A request that got no answer. */
export class Silence extends Error {}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  let response;
  let text;
  try {
    response = await fetch(`api/${path}`, { method: "POST", body, signal });
    text = await response.text();
  } catch {
    if (!signal?.aborted) byId("offline").hidden = false;
    throw new Silence();
  }
  byId("offline").hidden = true;
  if (!response.ok) throw new Refusal(text);
  const answer = JSON.parse(text);
  if ("refusal" in answer) throw new Refusal(answer.refusal);
  return answer;
}

/**
 * @param {string} name
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
export function call(name, fields = {}, signal = undefined) {
  return post(name, JSON.stringify(fields), signal);
}

/**
 * @param {File} file
 * @param {string} game Which of a ladder's games.
 * @returns {Promise<{id: string}>}
 */
export function upload(file, game) {
  return post(`open?${new URLSearchParams({ name: file.name, game })}`, file);
}

/**
 * @param {string} id
 * @param {number} [at]
 */
export function linkTo(id, at) {
  return `#game/${encodeURIComponent(id)}${at === undefined ? "" : `/${at}`}`;
}
