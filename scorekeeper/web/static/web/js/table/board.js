// Keeps the page's copy of the game up to date, and draws it.

import { api, append, problemOf } from "../api.js";
import { find, pageData } from "../dom.js";
import { leave } from "../forms.js";
import { backOff, follow, onWake } from "../live.js";
import { keepCopy, keptCopy } from "../offline.js";
import { drawParts } from "../sheet/parts.js";
import { gettext } from "../words.js";

/** @import {Game, Head, Table} from "../types.js" */

/** Fires "change" when `game` changes. The document gets "scorekeeper:head" when the page shows it. */
export class Board extends EventTarget {
  /** @type {Table} */
  game = pageData("game");
  #shown = this.game.head;
  #loading = false;
  #again = false;
  #failures = 0;
  #timer = 0;
  /** This phone's latest append, by its last event. @type {{id: string, head: Promise<Head | null>} | null} */
  #written = null;

  constructor() {
    super();
    drawParts(this.game);
  }

  /** A page opened with no connection is an old copy. The game kept since then is newer. */
  async recall() {
    const copy = await keptCopy(this.#copyKey);
    // Release 1.0.0 kept HTML there.
    const game = copy?.startsWith("{") && JSON.parse(copy);
    if (game && game.head.seq > this.game.head.seq) this.#show(game);
  }

  get #copyKey() {
    return `/games/${this.game.id}/parts`;
  }

  watch() {
    follow(
      this.game.id,
      (head) => this.#heard(head),
      () => this.#failures || this.refresh(),
    );
    onWake(() => this.refresh());
    document.addEventListener("scorekeeper:refresh", () => this.refresh());
    this.#announce();
  }

  /**
   * Appends a batch. Its answer brings the sheet, so `accept` needs no second request.
   * @param {Parameters<typeof append>[1]} batch
   */
  append(batch) {
    const answer = append(this.game.id, { ...batch, with_sheet: true });
    const head = answer.then((game) => game.head).catch(() => null);
    this.#written = { id: batch.events[batch.events.length - 1].id, head };
    return answer;
  }

  /**
   * The stream tells of this phone's own append too, and often before its answer does.
   * @param {Head} head
   */
  async #heard(head) {
    const written = this.#written;
    if (head.id === written?.id) {
      this.#written = null;
      if ((await written.head)?.hash === head.hash) return;
    }
    if (head.hash !== this.#shown.hash || this.#failures) await this.refresh();
  }

  /**
   * Takes the answer to a write. If that has no sheet, the old one stays until a refresh.
   * @param {Game} game
   */
  accept(game) {
    const { sheet, head } = game;
    if (head.seq > this.game.head.seq) {
      if (sheet) this.#take({ ...game, sheet });
      else this.#change({ ...game, sheet: this.game.sheet });
    }
    if (head.hash !== this.#shown.hash) this.refresh();
  }

  async refresh() {
    this.#again = this.#loading;
    if (this.#loading) return;
    this.#loading = true;
    clearTimeout(this.#timer);
    const known = this.game;
    try {
      const game = await api("GET", `/games/${known.id}?with_sheet=true`);
      // A write that was answered meanwhile may be newer.
      if (known === this.game) await this.#take(game);
      else this.#again = true;
    } catch (error) {
      const { passing, body } = problemOf(error);
      if (passing) this.#retry();
      else if (body.deleted_game) await this.#showDeleted();
      else this.#trouble(gettext("This phone no longer has access to the game."));
    } finally {
      this.#loading = false;
    }
    if (this.#again) await this.refresh();
  }

  /** The page is a copy too, so it gives way to the server's word that the game is gone. */
  #showDeleted() {
    return leave({ to: `/games/${this.game.id}`, replace: true });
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

  /** @param {Table} game From the server. */
  #take(game) {
    const kept = keepCopy(this.#copyKey, JSON.stringify(game));
    this.#failures = 0;
    find("#connection").hidden = true;
    this.#show(game);
    return kept;
  }

  /** @param {Table} game */
  #show(game) {
    if (game.head.hash !== this.#shown.hash) {
      this.#shown = game.head;
      find("script#game", HTMLScriptElement).text = JSON.stringify(game);
      drawParts(game);
      this.#change(game);
    }
    this.#announce();
  }

  /** @param {Table} game */
  #change(game) {
    const moved = game.head.hash !== this.game.head.hash;
    this.game = game;
    if (moved) this.dispatchEvent(new Event("change"));
  }

  #announce() {
    const { game } = this;
    Object.assign(document.body.dataset, { seq: game.head.seq, status: game.status });
    document.dispatchEvent(
      new CustomEvent("scorekeeper:head", { detail: { game, head: game.head } }),
    );
  }
}
