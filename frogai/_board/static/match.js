// Keeps a page in step with a game on the server, and plays back what others have done.

/** @import {Scene} from "./types.js" */

import { BEAT_MS } from "./animation.js";
import { call, linkTo } from "./api.js";
import { pause } from "./dom.js";

const READING_MS = 380; // after a step has played out, if it has anything to tell
const GLANCE_MS = 120;

const phone = matchMedia("(max-width: 700px)");

/** It sends "scene" whenever `scene` is new. */
export class Match extends EventTarget {
  scene = /** @type {Scene} */ ({});
  /** Whose cards are shown. None of it outlives the page, so a shared screen starts covered. */
  #eyes = { seat: /** @type {number | null} */ (null), claim: "", peek: false };
  #id;
  #isLive = true; // whether the page goes on to each new move
  #ticket = 0; // of the newest request for a scene; answers to older ones are dropped
  #timer = 0;
  /** @type {number | null} */
  #wanted = null; // the moment last asked for
  /** @type {Promise<unknown> | null} */
  #acting = null;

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
    return { id: this.#id, at: this.scene.at, narrow: phone.matches, ...this.#eyes };
  }

  get isLatest() {
    return this.scene.at === this.scene.tip;
  }

  get isPlayingBack() {
    return this.#isLive && !this.isLatest && this.scene.line === "game";
  }

  /** @param {number | null} at Null is the end of the game's own line. */
  goTo(at) {
    this.#isLive = at === null;
    return this.#show(at);
  }

  replay() {
    this.#isLive = true;
    return this.#show(this.scene.replay);
  }

  /** @param {{seat?: number, claim?: string, peek?: boolean}} eyes */
  look(eyes) {
    Object.assign(this.#eyes, eyes);
    return this.#show(this.scene.at);
  }

  /**
   * Changes the game. While one action is on its way another is dropped, since it was chosen on a
   * scene that is past. Only edits wait their turn.
   * @param {string} action
   * @param {object} fields
   */
  async act(action, fields = {}) {
    if (this.#acting && !this.scene.draft) return;
    const wasLive = this.#isLive;
    const done = Promise.allSettled([this.#acting]).then(() => {
      this.#isLive = action !== "try";
      return this.#fetch("act", { at: null, action, version: this.scene.version, ...fields });
    });
    this.#acting = done;
    try {
      await done;
    } catch (error) {
      this.#isLive = wasLive;
      this.#show(this.scene.at);
      throw error;
    } finally {
      if (this.#acting === done) this.#acting = null;
    }
  }

  /**
   * Plays moves in the game if they are due, and otherwise tries them in a variation.
   * @param {string[]} moves
   * @param {number} passes
   */
  play(moves, passes = 0) {
    const { can_move, at } = this.scene;
    return can_move ? this.act("move", { moves, passes }) : this.act("try", { moves, at });
  }

  /** @param {object} fields */
  async branch(fields) {
    const { id } = await call("branch", { ...this.cursor, ...fields });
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
    const scene = await call(name, { ...this.cursor, ...fields }, this.signal);
    if (ticket !== this.#ticket) return;
    const isNew = scene.at !== this.scene.at;
    this.scene = scene;
    this.#wanted = scene.at;
    this.#isLive ||= this.isLatest;
    if (this.isPlayingBack) {
      const wait = scene.animation.beats * BEAT_MS + (scene.news.length ? READING_MS : GLANCE_MS);
      this.#timer = setTimeout(() => this.#show(scene.next), isNew ? wait : READING_MS);
    }
    this.dispatchEvent(new Event("scene"));
  }

  async #watch() {
    let { version } = this.scene;
    for (;;) {
      // A browser keeps few connections to a server, so tabs that are out of sight hold none.
      while (document.hidden) await pause(READING_MS);
      const news = await call("wait", { id: this.#id, version }, this.signal);
      version = news.version;
      await Promise.allSettled([this.#acting]);
      const isStale = version !== this.scene.version || news.warning !== this.scene.warning;
      if (isStale && !this.#timer) await this.#catchUp();
    }
  }

  /** If the game's end has moved to another line, as after another tab's Undo, so does the page. */
  async #catchUp() {
    const follows = this.#isLive && this.scene.line === "game";
    await this.#show(follows && this.scene.mode === "table" ? null : this.#wanted);
    if (follows && this.scene.line !== "game") await this.goTo(null);
  }
}
