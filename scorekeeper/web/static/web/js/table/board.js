// Keeps the page's game up to date, and draws it.

import { api, problemOf } from "../api.js";
import { find, pageData } from "../dom.js";
import { leaveIfGone } from "../forms.js";
import { backOff, follow, onWake } from "../live.js";
import { drawParts } from "../sheet/parts.js";
import { same, store } from "../storage.js";
import { gettext } from "../words.js";
import { copyOf } from "./copy.js";

/** @import {Head, Table} from "../types.js" */

/**
 * Fires "change" when anything of it changes, and "readmitted" when the phone is no longer barred.
 * The document gets "scorekeeper:head" when the page shows a head.
 */
export class Board extends EventTarget {
  /** @type {Table} What the page shows: the server's game, or what the engine foresees. */
  game = pageData("game");
  copy = copyOf(this.game.id);
  /** Whether the engine scores what waits to be sent. */
  foresees = false;
  /** @type {string | null} Why this phone can no longer keep the score. */
  barred = null;
  /** @type {Table | null} */
  #foreseen = null;
  #loading = false;
  #again = false;
  #failures = 0;
  #timer = 0;

  /** The server's game, or the blank one that stands for it until the server has heard of it. */
  get confirmed() {
    return this.copy.game ?? this.game;
  }

  get isConnected() {
    return !this.#failures && !this.confirmed.unconfirmed;
  }

  /** Draws the page for the first time. It may be an old copy, whose totals are not to be shown. */
  async recall() {
    const { copy } = this;
    await copy.offer(this.game);
    if (document.getElementById("hand")) this.#foreseen = copy.stillForeseen;
    copy.addEventListener("change", () => {
      this.#failures = 0;
      this.#show();
      this.#announce();
    });
    this.#show(true);
  }

  watch() {
    let heard = "";
    follow(
      this.game.id,
      (head) => {
        // With no new head, the stream has only been opened again, as it is when a night closes.
        if (head.hash === heard) this.checkAccess();
        heard = head.hash;
        this.#heard(head);
      },
      () => this.#failures || this.refresh(),
    );
    onWake(() => this.refresh());
    document.addEventListener("scorekeeper:refresh", () => this.refresh());
  }

  /** @param {Table | null} game */
  foresee(game) {
    this.#foreseen = game;
    this.copy.foresee(game);
    this.#show();
  }

  /**
   * The stream tells of this phone's own append too, and often before its answer does.
   * @param {Head} head
   */
  async #heard(head) {
    const { copy } = this;
    const { written } = copy;
    if (head.id === written?.id) {
      copy.written = null;
      if ((await written.head)?.hash === head.hash) return;
    }
    const lacksLog = copy.wantsLog && !copy.hasLog;
    if (head.hash !== this.confirmed.head.hash || this.#failures || lacksLog) await this.refresh();
  }

  async refresh() {
    this.#again = this.#loading;
    if (this.#loading) return;
    this.#loading = true;
    clearTimeout(this.#timer);
    try {
      this.#again = !(await this.copy.refresh()) || this.#again;
      if (this.barred) await this.checkAccess();
    } catch (error) {
      const problem = problemOf(error);
      await leaveIfGone(this.game.id, problem);
      if (problem.passing)
        this.#timer = setTimeout(() => document.hidden || this.refresh(), backOff(this.#failures));
      else this.barred = gettext("This phone no longer has access to the game.");
      this.#failures += 1;
      this.#show();
    } finally {
      this.#loading = false;
    }
    if (this.#again) await this.refresh();
  }

  /** Only a scorer's page has anything to lose. */
  async checkAccess() {
    if (!this.barred && !document.getElementById("hand")) return;
    const access = await api("GET", `/games/${this.game.id}/access`).catch(problemOf);
    if (access instanceof Error) return;
    const mayGoOn = access.actions.includes("score") || !document.getElementById("hand");
    const why = access.barred ?? gettext("This phone may now only watch the game.");
    if (mayGoOn && this.barred) this.dispatchEvent(new Event("readmitted"));
    this.barred = mayGoOn ? null : why;
    this.#show();
  }

  #show(moved = false) {
    const game = this.#foreseen ?? this.confirmed;
    moved ||= game.head.hash !== this.game.head.hash || game.rematch !== this.game.rematch;
    this.game = game;
    if (moved) {
      find("script#game", HTMLScriptElement).text = JSON.stringify(game);
      drawParts(game);
    }
    this.#markUnconfirmed();
    const offline = this.foresees
      ? gettext("No connection. This phone keeps the score.")
      : gettext("No connection. These are the last confirmed totals.");
    const trouble =
      this.barred ?? (this.#failures && (this.foresees || !game.unconfirmed) && offline);
    Object.assign(find("#connection"), { hidden: !trouble, textContent: trouble || "" });
    find("#connection").classList.toggle("yields", !this.barred);
    if (moved) this.#announce();
    this.dispatchEvent(new Event("change"));
  }

  #announce() {
    const { game } = this;
    store(`card:${game.id}`, cardOf(game));
    Object.assign(document.body.dataset, { seq: game.head.seq, status: game.status });
    document.dispatchEvent(
      new CustomEvent("scorekeeper:head", { detail: { game, head: game.head } }),
    );
  }

  #markUnconfirmed() {
    const { game, confirmed } = this;
    const known = new Map(confirmed.rows.map((row) => [row.id, row]));
    const rows = game === confirmed ? [] : game.rows.filter((row) => !same(row, known.get(row.id)));
    const ids = new Set(rows.map((row) => row.id));
    document.body.toggleAttribute("data-foresees", this.foresees);
    document.body.toggleAttribute("data-unconfirmed", game !== confirmed);
    for (const cell of document.querySelectorAll(".sheet [data-row]"))
      cell.classList.toggle("unconfirmed", ids.has(cell.getAttribute("data-row") ?? ""));
  }
}

/** @typedef {ReturnType<typeof cardOf>} Card */

/**
 * What the home page shows of a game, for when that page is an old copy.
 * @param {Table} game
 */
const cardOf = ({ id, status, totals, winners, sheet }) => ({
  id,
  at: Date.now(),
  status,
  title: sheet.title,
  sides: sheet.header.sides.map(({ name }, side) => ({
    name,
    total: totals[side],
    won: winners.includes(side),
  })),
});
