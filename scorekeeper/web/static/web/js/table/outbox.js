// Everything entered on this phone is stored here first, and leaves once the server has it.
// A batch keeps its ids through every retry, so the server records it exactly once.

import { problemOf, request } from "../api.js";
import { backOff, onWake } from "../live.js";
import { load, store, survivesReload } from "../storage.js";

/** @import {ProblemBody} from "../api.js" */
/** @import {Entry, Game, GameEvent} from "../types.js" */
/** @typedef {{id: string, seq: number}} Seen The head on which something was entered. */
/** @typedef {{row: string | null, recorded: Entry[], dealer: number}} Turn The open hand, or who deals the next. */

/**
 * @typedef {object} Batch
 * @property {GameEvent[]} events
 * @property {Seen} seen For any but the first batch, it is set when the one before leaves.
 * @property {string} summary
 * @property {{row: string, entries: Entry[], closed: boolean} | null} hand The whole hand, if the events end it so far.
 * @property {Turn} then
 * @property {string[]} [acknowledge]
 * @property {Seen} [handOver] What the next batch has seen, if not this one: it has its own conflict to settle.
 * @property {boolean} [tried] The server may have it, so its events must not change.
 * @property {ProblemBody} [problem] Why it was refused. The queue waits for a person.
 */

/** Fires "change". Tabs share the queue, so it is read from storage each time. */
export class Outbox extends EventTarget {
  #key;
  #append;
  #onSent;
  #sending = false;
  #timer = 0;
  failures = 0;

  /**
   * @param {string} gameId
   * @param {import("./board.js").Board["append"]} append
   * @param {(game: Game, seen: Seen) => void} onSent
   */
  constructor(gameId, append, onSent) {
    super();
    this.#key = `outbox:${gameId}`;
    this.#append = append;
    this.#onSent = onSent;
    onWake(() => this.send());
    addEventListener("storage", ({ key }) => key?.endsWith(this.#key) && this.#tell());
    addEventListener(
      "beforeunload",
      (event) => this.batches.length && !this.durable && event.preventDefault(),
    );
  }

  /** @returns {Batch[]} */
  get batches() {
    return load(this.#key, []);
  }

  get durable() {
    return survivesReload(this.#key);
  }

  /**
   * More of a hand joins that hand's batch, if it has not set out yet.
   * @param {Batch} batch
   */
  add(batch) {
    const batches = this.batches;
    const last = batches.at(-1);
    if (last?.hand && last.hand.row === batch.hand?.row && !last.tried && !last.problem) {
      this.replace([
        ...batches.slice(0, -1),
        { ...batch, seen: last.seen, events: [...last.events, ...batch.events] },
      ]);
    } else {
      this.replace([...batches, batch]);
    }
  }

  /** @param {Batch[]} batches */
  replace(batches) {
    this.#keep(batches);
    this.#tell();
    this.send();
  }

  /**
   * Sends the refused batch again, changed.
   * @param {Partial<Batch>} change
   */
  resume(change) {
    const [first, ...rest] = this.batches;
    if (first) this.replace([{ ...first, ...change, problem: undefined }, ...rest]);
  }

  async send() {
    // `onLine` is only a hint: with Wi-Fi off, a server on this machine still answers. Asking it
    // first leaves a batch untried while there is really no way out, so it can still be changed.
    const inDoubt = !navigator.onLine && this.batches.length;
    if (inDoubt && (await request("GET", "/healthz").catch(problemOf)) instanceof Error) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.send(), backOff(this.failures++));
      return this.#tell();
    }
    const [batch] = this.batches;
    if (this.#sending || !batch || batch.problem) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    this.#amend(batch, { tried: true });
    const { events, seen, acknowledge } = batch;
    const outcome = await this.#append({ events, after: seen.id, acknowledge }).catch(problemOf);
    this.#sending = false;
    if (!(outcome instanceof Error)) {
      this.#sent(batch, outcome);
    } else if (outcome.passing) {
      const wait = Math.max(backOff(this.failures++), 1000 * (outcome.body.retry_after ?? 0));
      this.#timer = setTimeout(() => this.send(), wait);
    } else {
      // Only the rules' own refusals prove that an earlier try did not get through.
      this.#amend(batch, {
        problem: outcome.body,
        tried: ![400, 409, 422].includes(outcome.status),
      });
    }
    this.#tell();
  }

  /**
   * @param {Batch} batch
   * @param {Game} game
   */
  #sent(batch, game) {
    const { id } = batch.events[batch.events.length - 1];
    const seen = {
      id,
      seq: game.head.id === id ? game.head.seq : batch.seen.seq + batch.events.length,
    };
    const [first, second, ...rest] = this.batches;
    if (first?.events[0].id === batch.events[0].id)
      this.#keep(second ? [{ ...second, seen: batch.handOver ?? seen }, ...rest] : []);
    this.failures = 0;
    this.#onSent(game, seen);
    this.send();
  }

  /**
   * @param {Batch} batch
   * @param {Partial<Batch>} change
   */
  #amend(batch, change) {
    this.#keep(
      this.batches.map((each) =>
        each.events[0].id === batch.events[0].id ? { ...each, ...change } : each,
      ),
    );
  }

  /** @param {Batch[]} batches */
  #keep(batches) {
    store(this.#key, batches.length ? batches : null);
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}
