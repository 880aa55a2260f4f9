// The scorer's side of the game: the sheet, what is waiting, and the half-typed hand.

import { identify, problemOf } from "../api.js";
import { carriedOn, isClosed, nextDealer, summary } from "../hand/hands.js";
import { blank, handOf } from "../hand/kit.js";
import { Slip } from "../hand/slip.js";
import { enquire } from "../questions.js";
import { load, same, store } from "../storage.js";
import { gettext } from "../words.js";
import { clashes, idOf, lastIdOf } from "./batches.js";
import { Forecast } from "./forecast.js";
import { outboxOf } from "./outbox.js";

/** @import {Draft, Form, Situation} from "../hand/kit.js" */
/** @import {Entry} from "../types.js" */
/** @import {Board} from "./board.js" */
/** @import {Batch, Seen, Turn} from "./batches.js" */
/** @typedef {{draft: Draft, seen: Seen, situation: Situation & Turn, dealer?: number, news?: Batch["news"]}} Typing */

/**
 * Anyone may deal first. Unless the page names a seat, the last deals, so that the first begins.
 * @param {number} seats
 */
const firstDealer = (seats) =>
  Number(
    document.querySelector("[data-first-dealer]")?.getAttribute("data-first-dealer") ?? seats - 1,
  );

/** Fires "change". */
export class Scorer extends EventTarget {
  #key;
  /** @type {Typing | null} */
  typing;
  mayCorrect = document.querySelector("[data-may-correct]") !== null;
  /** The last head whose news was compared with the half-typed hand. */
  #compared = "";
  /** @type {Entry[]} What was kept of the draft when the open hand last changed. */
  #carried = [];

  /**
   * @param {Board} board
   * @param {Form} form
   */
  constructor(board, form) {
    super();
    this.board = board;
    this.form = form;
    this.#key = `draft:${board.game.id}`;
    this.typing = load(this.#key, null);
    this.outbox = outboxOf(board.game.id);
    // The outbox keeps the stored draft after whatever it has sent.
    this.outbox.addEventListener("change", () => (this.typing = load(this.#key, null)));
    this.forecast = new Forecast(board, this.outbox);
    for (const source of [board, this.forecast])
      source.addEventListener("change", () => this.#tell());
    this.#tell();
  }

  get game() {
    return this.board.game;
  }

  /** The waiting batches that the page's game does not hold. With the engine, that is soon none. */
  get ahead() {
    const { batches } = this.outbox;
    return batches.slice(batches.findIndex((batch) => lastIdOf(batch) === this.game.head.id) + 1);
  }

  /** The batch that the server has refused, or that it will. */
  get refused() {
    const { batches } = this.outbox;
    const [first] = batches;
    if (first?.problem) return { batch: first, problem: first.problem, editable: !first.tried };
    const { refusal } = this.forecast;
    const batch = batches.find((each) => idOf(each) === refusal?.id);
    return refusal && batch ? { batch, problem: refusal.problem, editable: true } : null;
  }

  /** Whether the sheet has changed under the half-typed hand. */
  get overtaken() {
    const { typing, outbox, board } = this;
    return Boolean(typing && outbox.isEmpty && board.confirmed.changed_seq > typing.seen.seq);
  }

  /** @returns {Turn} Where the table stands once all that is waiting has been sent. */
  get turn() {
    const { open_hand: open, next, players } = this.game;
    const dealer = open?.entries[0].dealer ?? next.dealer ?? firstDealer(players.length);
    return (
      this.ahead.at(-1)?.then ?? {
        row: open?.row ?? null,
        recorded: open?.entries ?? [],
        dealer,
      }
    );
  }

  /** @returns {Situation & Turn} */
  get situation() {
    if (this.typing && (this.overtaken || this.game.status !== "playing"))
      return this.typing.situation;
    const { ahead } = this;
    const scored = new Set(
      this.game.rows.filter((row) => row.state !== "open").map((row) => row.id),
    );
    const hands = new Map(ahead.flatMap(({ hand }) => (hand ? [[hand.row, hand]] : [])));
    const waiting = [...hands.values()].flatMap(({ row, entries, closed }) =>
      closed && !scored.has(row) && entries.at(-1)?.type !== "redeal" ? [entries] : [],
    );
    return { ...this.turn, next: this.game.next, fresh: !ahead.length, waiting };
  }

  get hand() {
    const { situation } = this;
    const dealer = situation.recorded.length
      ? situation.dealer
      : (this.typing?.dealer ?? situation.dealer);
    return handOf(
      this.game,
      { ...situation, dealer },
      { set: (draft) => this.type({ draft }), record: (entries) => this.record(entries) },
    );
  }

  get draft() {
    return this.typing?.draft ?? blank();
  }

  get slip() {
    return new Slip(this.form, this.hand, this.draft);
  }

  /** @param {Form} form The house rules have changed. */
  use(form) {
    this.form = form;
    this.#tell();
  }

  /** @returns {Seen} */
  get seen() {
    return (this.typing ?? this.outbox.batches[0])?.seen ?? this.board.confirmed.head;
  }

  /** @param {Partial<Typing>} change */
  type(change) {
    const typing = {
      ...this.typing,
      draft: this.draft,
      seen: this.seen,
      situation: this.situation,
      ...change,
    };
    const { entries, notes } = typing.draft;
    this.#keep(
      typing.dealer === undefined && !entries.length && !Object.keys(notes).length ? null : typing,
    );
    this.#tell();
  }

  /** @param {number} dealer */
  changeDealer(dealer) {
    this.type({ dealer });
  }

  clear() {
    this.#carried = [];
    this.#keep(null);
    this.#tell();
  }

  /**
   * Adds to the open hand, or deals a new one.
   * @param {Entry[]} entries
   */
  record(entries) {
    const { seen, situation, draft } = this;
    const news = this.typing?.news;
    const behind = seen.seq < this.outbox.batches[0]?.seen.seq;
    const events = identify(entries);
    const whole = [...situation.recorded, ...entries];
    const batch = this.describe(situation.row ?? events[0].id, whole);
    this.typing = null;
    store(this.#key, null);
    this.outbox.add({ ...batch, events, seen, behind, ...(news?.length && { news, unmet: true }) });
    if (!batch.hand?.closed) this.carryOn(draft, entries);
  }

  /**
   * Keeps what can wait of an earlier draft.
   * @param {Draft} draft
   * @param {Entry[]} changed The entries that the open hand has since gained or lost.
   */
  carryOn(draft, changed) {
    this.type({ draft: carriedOn(this.form, this.hand, draft, changed) });
    this.#carried = this.draft.entries;
  }

  /** Whether anything has been typed since the last entry. */
  get hasTyped() {
    const { entries } = this.draft;
    return entries.length > 0 && !same(entries, this.#carried);
  }

  /**
   * @param {string} row
   * @param {Entry[]} entries The whole hand, as a batch leaves it.
   * @returns {Pick<Batch, "summary" | "hand" | "then">}
   */
  describe(row, entries) {
    const { form, hand } = this;
    const { dealer } = entries[0];
    const closed = isClosed(form, hand, entries);
    return {
      summary:
        (entries.at(-1)?.type === "redeal" ? gettext("Redeal") : summary(form, hand, entries)) ||
        gettext("A hand dealt by {name}", { name: hand.names[dealer] }),
      hand: { row, entries, closed },
      then: closed
        ? { row: null, recorded: [], dealer: nextDealer(form, hand, entries) }
        : { row, recorded: entries, dealer },
    };
  }

  /**
   * Sends an event that is no part of a hand.
   * @param {Entry} entry
   * @param {string} summary
   */
  submit(entry, summary) {
    const seen = this.board.confirmed.head;
    this.outbox.add({ events: identify([entry]), seen, summary, hand: null, then: this.turn });
  }

  /**
   * Gives up a refused batch, and whatever continues its hand.
   * @param {Batch} batch
   * @param {Pick<Batch, "seen" | "news">} [left] What it leaves to the rest, after a conflict.
   */
  discard(batch, left) {
    if (batch.then.row && this.typing?.situation.row === batch.then.row) this.#keep(null);
    this.outbox.discard(batch, left);
  }

  /** A new house rule or a corrected name is no reason to doubt the half-typed hand. */
  async #catchUp() {
    const { typing, game } = this;
    if (!typing || this.#compared === game.head.hash) return;
    this.#compared = game.head.hash;
    const theirs = await enquire(game, "events", typing.seen.seq).catch(problemOf);
    if (theirs instanceof Error || clashes(theirs) || this.typing?.seen.id !== typing.seen.id)
      return;
    const { id, seq } = theirs.at(-1);
    this.#keep({ ...this.typing, seen: { id, seq } });
    this.#tell();
  }

  /** @param {Typing | null} typing */
  #keep(typing) {
    this.typing = typing;
    store(this.#key, typing);
  }

  #tell() {
    // With no answer in it, a draft follows the game instead of conflicting with it.
    if (this.overtaken && !this.typing?.draft.entries.length) this.#keep(null);
    const { typing, outbox } = this;
    const { head } = this.board.confirmed;
    if (this.overtaken) this.#catchUp();
    // Talk moves the head, and changes nothing on the sheet.
    else if (typing && outbox.isEmpty && typing.seen.seq < head.seq)
      this.#keep({ ...typing, seen: head });
    this.dispatchEvent(new Event("change"));
  }
}
