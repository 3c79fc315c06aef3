// Calls to the server. Each is sent again until it is answered, so none may do anything twice.

import { byId, h, pause } from "./dom.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 60_000;
const SILENT = "The server is not answering. Your game goes on when frogai board is back.";

/** A request that the server would not carry out, with a cause for people to read. */
export class Refusal extends Error {}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {string | null} token
 * @param {AbortSignal} [signal]
 */
async function send(path, body, token, signal) {
  try {
    const response = await fetch(`api/${path}`, {
      method: "POST",
      body,
      headers: { Authorization: `Bearer ${encodeURIComponent(token ?? "")}` },
      signal: AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]),
    });
    return { status: response.status, text: await response.text() };
  } catch {
    signal?.throwIfAborted();
    return { status: 0, text: SILENT };
  }
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  for (;;) {
    // A restarted server has a new token, which any tab may bring.
    const { status, text } = await send(path, body, localStorage.getItem("token"), signal);
    const isCutOff = status === 0 || status === 401;
    Object.assign(byId("offline"), { hidden: !isCutOff, textContent: isCutOff ? text : "" });
    if (!isCutOff) {
      const answer = status === 200 ? JSON.parse(text) : { refusal: text };
      if ("refusal" in answer) throw new Refusal(answer.refusal);
      return answer;
    }
    await pause(RETRY_MS);
  }
}

/** Takes the token out of the address, and keeps it. */
export async function admit() {
  const given = new URLSearchParams(location.search).get("token");
  history.replaceState(null, "", location.pathname + location.hash);
  const answer = given ? await send("admit", "", given) : null;
  if (answer?.status === 200) localStorage.setItem("token", JSON.parse(answer.text).token);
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
 * @returns {Promise<{id?: string}>}
 */
export function upload(file) {
  return post(`upload?${new URLSearchParams({ name: file.name })}`, file);
}

/** @param {{name: string, text: string}} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
}

/**
 * @param {string} id
 * @param {number} [at]
 */
export function linkTo(id, at) {
  return `#game/${encodeURIComponent(id)}${at === undefined ? "" : `/${at}`}`;
}
