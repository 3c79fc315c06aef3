// Keeps a page in step with a game on the server, and plays back what others have done.

/** @import {Scene} from "./types.js" */

import { call, linkTo, Silence } from "./api.js";

const MOVE_MS = 600; // between steps that are played back
const LUCK_MS = 250;
const RETRY_MS = 1000;

const phone = matchMedia("(max-width: 700px)");

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** It sends "scene" whenever `scene` is new. */
export class Match extends EventTarget {
  scene = /** @type {Scene} */ ({});
  peeks = false;
  #id;
  #isLive = true; // whether the page goes on to each new move
  #ticket = 0; // of the newest request for a scene; answers to older ones are dropped
  #timer = 0;
  /** @type {number | null} */
  #wanted = null; // the moment last asked for
  /** @type {Promise<unknown>} */
  #acting = Promise.resolve();

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    super();
    this.#id = id;
    this.signal = signal;
  }

  /** @param {number | null} at */
  async open(at) {
    await this.goTo(at);
    phone.addEventListener("change", () => this.#show(this.scene.at), { signal: this.signal });
    this.#watch();
  }

  /** The fields that tell the server what the page is looking at. */
  get cursor() {
    const seat = sessionStorage.getItem(this.#id);
    return {
      id: this.#id,
      at: this.scene.at,
      seat: seat === null ? null : Number(seat),
      peek: this.peeks,
      narrow: phone.matches,
    };
  }

  get isLatest() {
    return this.scene.at === this.scene.total;
  }

  get isPlayingBack() {
    return this.#isLive && !this.isLatest;
  }

  /** @param {number | null} at Null is the end. */
  goTo(at) {
    this.#isLive = at === null || at >= this.scene.total;
    return this.#show(at);
  }

  replay() {
    this.#isLive = true;
    return this.#show(this.scene.replay);
  }

  /** @param {number} seat */
  lookFrom(seat) {
    sessionStorage.setItem(this.#id, `${seat}`);
    return this.#show(this.scene.at);
  }

  /** @param {boolean} peeks */
  peek(peeks) {
    this.peeks = peeks;
    return this.#show(this.scene.at);
  }

  /**
   * Changes the game. Actions reach the server in the order in which they were made.
   * @param {string} action
   * @param {object} fields
   */
  act(action, fields = {}) {
    const { version } = this.scene;
    const done = this.#acting.then(() => {
      this.#isLive = true;
      return this.#fetch("act", { at: null, action, version, ...fields });
    });
    this.#acting = done.catch(() => this.#show(this.scene.at)).catch(() => {});
    return done;
  }

  /**
   * Plays moves in the game if they are due, and otherwise tries them in a branch.
   * @param {string[]} moves
   * @param {number} passes
   */
  play(moves, passes = 0) {
    if (this.scene.can_move) return this.act("move", { moves, passes });
    return this.branch({ mode: "analysis", moves });
  }

  /** @param {object} fields */
  async branch(fields) {
    const started = call("branch", { ...this.cursor, ...fields });
    started.catch(() => this.#show(this.scene.at));
    const { id } = await started;
    history.replaceState(null, "", linkTo(this.#id, this.scene.at));
    location.hash = linkTo(id);
  }

  /** @param {number | null} at */
  #show(at) {
    this.#wanted = at;
    return this.#fetch("scene", { at });
  }

  /**
   * @param {string} name
   * @param {object} fields
   */
  async #fetch(name, fields) {
    const ticket = ++this.#ticket;
    clearTimeout(this.#timer);
    this.#timer = 0;
    /** @type {Scene} */
    const scene = await call(name, { ...this.cursor, ...fields });
    if (ticket !== this.#ticket || this.signal.aborted) return;
    this.scene = scene;
    this.#wanted = scene.at;
    this.#isLive ||= this.isLatest;
    if (this.isPlayingBack) {
      this.#timer = setTimeout(
        () => this.#show(scene.next),
        scene.mover === -1 ? LUCK_MS : MOVE_MS,
      );
    }
    this.dispatchEvent(new Event("scene"));
  }

  async #watch() {
    let { version } = this.scene;
    while (!this.signal.aborted) {
      try {
        // A browser keeps few connections to a server, so tabs that are out of sight hold none.
        while (document.hidden) await pause(LUCK_MS);
        ({ version } = await call("wait", { id: this.#id, version }, this.signal));
        await this.#acting;
        if (version !== this.scene.version && !this.#timer) await this.#catchUp();
      } catch (error) {
        if (!(error instanceof Silence)) throw error;
        version = "";
        await pause(RETRY_MS);
      }
    }
  }

  #catchUp() {
    return this.#show(this.#isLive && this.scene.mode === "table" ? null : this.#wanted);
  }
}
