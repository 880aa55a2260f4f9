// Keeps the page's copy of the game, and its server-rendered parts, up to date.

import { problemOf, request } from "../api.js";
import { find, pageData } from "../dom.js";
import { backOff, follow, onWake } from "../live.js";
import { keepCopy, keptCopy } from "../offline.js";
import { gettext } from "../words.js";

/** @import {Game} from "../types.js" */

/** @param {string} html */
function parse(html) {
  const parts = new DOMParser().parseFromString(html, "text/html");
  return parts.querySelector("script#game") ? parts : null;
}

/** Fires "change" when `game` changes. The document gets "scorekeeper:head" when the page shows it. */
export class Board extends EventTarget {
  /** @type {Game} */
  game = pageData("game");
  #shown = this.game.head;
  #loading = false;
  #again = false;
  #failures = 0;
  #timer = 0;
  /** @type {Map<string | undefined, string>} */
  #parts = new Map();

  /** A page opened with no connection is an old copy. The parts kept since then are newer. */
  async recall() {
    const parts = parse((await keptCopy(this.#path)) ?? "");
    if (parts && pageData("game", parts).head.seq > this.game.head.seq) this.#show(parts);
  }

  get #path() {
    return `/games/${this.game.id}/parts`;
  }

  watch() {
    follow(
      this.game.id,
      (head) => (head.hash === this.#shown.hash && !this.#failures) || this.refresh(),
      () => this.#failures || this.refresh(),
    );
    onWake(() => this.refresh());
    document.addEventListener("scorekeeper:refresh", () => this.refresh());
    this.#announce();
  }

  /**
   * Takes the answer to a write, ahead of the parts that show it.
   * @param {Game} game
   */
  accept(game) {
    if (game.head.seq > this.game.head.seq) this.#change(game);
    if (game.head.hash !== this.#shown.hash) this.refresh();
  }

  async refresh() {
    this.#again = this.#loading;
    if (this.#loading) return;
    this.#loading = true;
    clearTimeout(this.#timer);
    const known = this.game;
    try {
      const html = await request("GET", this.#path);
      const parts = parse(html);
      if (parts) await keepCopy(this.#path, html);
      if (!parts) this.#retry();
      // A write that was answered meanwhile may be newer than these parts.
      else if (known === this.game) this.#show(parts);
      else this.#again = true;
    } catch (error) {
      if (problemOf(error).passing) this.#retry();
      else this.#trouble(gettext("This phone no longer has access to the game."));
    } finally {
      this.#loading = false;
    }
    if (this.#again) await this.refresh();
  }

  #retry() {
    this.#trouble(gettext("No connection. These are the last confirmed totals."));
    this.#timer = setTimeout(() => document.hidden || this.refresh(), backOff(this.#failures));
  }

  /** @param {string} text */
  #trouble(text) {
    this.#failures += 1;
    Object.assign(find("#connection"), { hidden: false, textContent: text });
  }

  /** @param {Document} parts */
  #show(parts) {
    this.#failures = 0;
    find("#connection").hidden = true;
    /** @type {Game} */
    const game = pageData("game", parts);
    for (const part of parts.querySelectorAll("div")) {
      const name = part.dataset.part;
      if (!name || this.#parts.get(name) === part.innerHTML) continue;
      this.#parts.set(name, part.innerHTML);
      document.querySelector(`[data-part="${name}"]`)?.replaceChildren(...part.childNodes);
    }
    this.#shown = game.head;
    find("script#game", HTMLScriptElement).text = JSON.stringify(game);
    if (game.head.hash !== this.game.head.hash) this.#change(game);
    this.#announce();
  }

  /** @param {Game} game */
  #change(game) {
    this.game = game;
    this.dispatchEvent(new Event("change"));
  }

  #announce() {
    const { game } = this;
    Object.assign(document.body.dataset, { seq: game.head.seq, status: game.status });
    document.dispatchEvent(
      new CustomEvent("scorekeeper:head", { detail: { game, head: game.head } }),
    );
  }
}
