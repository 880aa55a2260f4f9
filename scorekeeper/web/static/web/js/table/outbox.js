// Everything entered on this phone is stored here first, and leaves once the server has it.
// A batch keeps its ids through every retry, so the server records it exactly once.

import { api, problemOf, request } from "../api.js";
import { backOff, onWake } from "../live.js";
import { keepForGood } from "../offline.js";
import { FROM_SERVER } from "../questions.js";
import { load, same, store, survivesReload, waitedSince } from "../storage.js";
import {
  clashes,
  following,
  gathered,
  idOf,
  isCorrection,
  lastIdOf,
  rewritten,
  rivalOf,
  rowOf,
} from "./batches.js";
import { copyOf } from "./copy.js";

/** @import {Problem} from "../api.js" */
/** @import {Start} from "../starting.js" */
/** @import {Batch, Seen} from "./batches.js" */
/** @import {Typing} from "./scorer.js" */

// Half of what the server takes in one batch.
const MOST_JOINED = 100;
// A new log-in or QR code may have lifted these since the page was last loaded.
export const OF_ACCESS = [401, 403, 404];

/** Fires "change". Tabs share the queue, so it is read from storage each time. */
export class Outbox extends EventTarget {
  #sending = false;
  #timer = 0;
  failures = 0;

  /** @param {string} id The game's. */
  constructor(id) {
    super();
    this.id = id;
    this.copy = copyOf(id);
    const problem = (this.start ?? this.batches[0])?.problem;
    // Earlier releases kept a conflict without the other phone's events.
    const isUnread = problem?.code === "stale" && !problem.theirs;
    const lacksAccess = problem?.duplicate || OF_ACCESS.includes(problem?.status ?? 0);
    if (isUnread || lacksAccess) this.#forgive();
    onWake(() => this.send());
    // What another tab has sent is in the copy that it keeps.
    addEventListener("storage", ({ key }) => {
      if (/:(outbox|start):/.test(key ?? "")) this.copy.recall().then(() => this.#tell());
    });
    addEventListener(
      "beforeunload",
      (event) => !this.isEmpty && !this.durable && event.preventDefault(),
    );
  }

  /** @returns {Start | null} If the server has not yet heard of the game. It goes first. */
  get start() {
    return load(`start:${this.id}`, null);
  }

  /** @returns {Batch[]} */
  get batches() {
    return load(`outbox:${this.id}`, []);
  }

  get isEmpty() {
    return !this.start && !this.batches.length;
  }

  get durable() {
    return survivesReload(`outbox:${this.id}`);
  }

  /**
   * More of a hand joins that hand's batch, if it has not set out yet.
   * @param {Batch} batch
   */
  add(batch) {
    const batches = this.batches;
    const last = batches.at(-1);
    const joins = last?.hand && last.hand.row === batch.hand?.row && !last.tried && !last.problem;
    const at = Date.now();
    // One revoke that was accepted must not let the next one through.
    if (joins && !last.acknowledge?.length && last.events.length < MOST_JOINED) {
      const events = [...last.events, ...batch.events];
      this.#replace([...batches.slice(0, -1), { ...last, ...batch, seen: last.seen, events, at }]);
    } else {
      this.#replace([...batches, { ...batch, at }]);
    }
  }

  /**
   * Takes back some or all of a row: from the last batch if that can still be changed, and
   * otherwise by a revision.
   * @param {Batch} revision
   */
  takeBack(revision) {
    const batches = this.batches;
    const last = batches.at(-1);
    const all = [...batches, { ...revision, at: Date.now() }];
    const isOpen = last && !last.tried && !isCorrection(last) && rowOf(last) === rowOf(revision);
    this.#replace(isOpen ? gathered(all, last) : all);
  }

  /**
   * Sends a refused batch again, changed.
   * @param {Batch} batch
   * @param {Partial<Batch>} change
   */
  resume(batch, change) {
    this.#amend(batch, { ...change, problem: undefined });
    this.#replace(this.batches);
  }

  /**
   * Sends a refused batch again, with other entries in its row.
   * @param {Batch} batch
   * @param {import("../types.js").Entry[]} entries
   * @param {Partial<Batch>} [change]
   */
  mend(batch, entries, change) {
    const events = rewritten(batch, entries);
    if (events.length) this.resume(batch, { ...change, events });
    else this.discard(batch);
  }

  /**
   * Gives up a refused batch, and whatever follows in its row.
   * @param {Batch} batch
   * @param {Pick<Batch, "seen" | "news">} [left] What it leaves to the rest, after a conflict.
   */
  discard(batch, left = batch) {
    const batches = this.batches;
    const place = batches.findIndex((each) => idOf(each) === idOf(batch));
    if (place < 0) return;
    const rest = batches.slice(place + 1).filter((each) => rowOf(each) !== rowOf(batch));
    this.#replace(place ? [...batches.slice(0, place), ...rest] : this.#passOn(batch, left, rest));
  }

  /**
   * The engine refuses this batch, on the head on which the server would judge it. So the server
   * does not have it, whatever became of any try.
   * @param {Batch} batch
   */
  foreseeRefusal(batch) {
    if (batch.tried) this.#amend(batch, { tried: false });
    const before = this.batches;
    const batches = gathered(before, batch);
    if (batches !== before) this.#replace(batches);
  }

  /** A file that has been saved may reach the server by itself. */
  noteSaved() {
    store(`start:${this.id}`, this.start && { ...this.start, saved: true });
    this.#keep(this.batches.map((batch) => ({ ...batch, tried: true })));
  }

  /** Makes a game of its own, though its file has been imported. */
  sendAsCopy() {
    store(`start:${this.id}`, this.start && { ...this.start, saved: false });
    this.tryAgain();
  }

  tryAgain() {
    this.#forgive();
    this.#replace(this.batches);
  }

  async send() {
    const next = this.start ?? this.batches[0];
    if (this.#sending || !next || next.problem) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    let pause = 0;
    try {
      // `onLine` is only a hint: with Wi-Fi off, a server on this machine still answers. Asking it
      // first leaves a batch untried while there is really no way out, so it can still be changed.
      if (!navigator.onLine) await request("GET", "/healthz");
      await (this.start ? this.#sendStart(this.start) : this.#sendFirst());
      this.failures = 0;
    } catch (error) {
      const asked = 1000 * (problemOf(error).body.retry_after ?? 0);
      pause = Math.max(backOff(this.failures++), asked);
      keepForGood();
    } finally {
      this.#sending = false;
    }
    this.#tell();
    if (pause) this.#timer = setTimeout(() => this.send(), pause);
    else await this.send();
  }

  /** @param {Start} start */
  async #sendStart(start) {
    const { deliver } = await import("../starting.js");
    let id;
    try {
      id = await deliver(start);
    } catch (error) {
      const { passing, body } = problemOf(error);
      if (passing) throw error;
      return store(`start:${this.id}`, this.start && { ...this.start, problem: body });
    }
    const home = outboxOf(id);
    // Whichever page this is, the game's own must be able to go on with no connection.
    home.copy.wantsLog = true;
    const first = await api("GET", `/games/${id}/receipts/1`);
    await home.copy.refresh();
    // Another tab may have done the rest meanwhile.
    if (!this.start) return;
    const seen = { id: first.id, seq: first.seq };
    const batches = this.batches.map((batch) => ({ ...batch, seen }));
    this.#changeDraft((typing) => ({ ...typing, seen }));
    if (home === this) this.#keep(batches);
    else this.#moveTo(home, batches);
    store(`start:${this.id}`, null);
  }

  /**
   * The server has the game under another id, as when another phone began the same rematch.
   * @param {Outbox} home
   * @param {Batch[]} batches
   */
  #moveTo(home, batches) {
    store(`moved:${this.id}`, home.id);
    store(`draft:${home.id}`, load(`draft:${home.id}`, load(`draft:${this.id}`, null)));
    home.#replace([...home.batches, ...batches]);
    for (const part of ["outbox", "draft", "card"]) store(`${part}:${this.id}`, null);
  }

  async #sendFirst() {
    const [batch] = this.batches;
    if (!batch || batch.problem) return;
    const { events, seen, acknowledge, at, news = [] } = batch;
    if (batch.unmet && rivalOf(batch, news))
      return this.#hold(
        batch,
        { status: 409, code: "stale", detail: "", theirs: news },
        batch.tried,
      );
    this.#amend(batch, { tried: true });
    const waited = waitedSince(at);
    const head = await this.copy
      .append({ events, after: seen.id, acknowledge, waited })
      .catch(problemOf);
    if (!(head instanceof Error)) return this.#sent(batch, head);
    if (head.passing) throw head;
    const isStale = head.code === "stale";
    this.#refused(batch, head, isStale ? await FROM_SERVER.events(this.id, seen.seq) : undefined);
  }

  /**
   * @param {Batch} batch
   * @param {Seen} head
   */
  #sent(batch, head) {
    const id = lastIdOf(batch);
    const seen = { id, seq: head.id === id ? head.seq : batch.seen.seq + batch.events.length };
    const [first, ...rest] = this.batches;
    if (!first || !same(first.events, batch.events)) return;
    this.#keep(this.#passOn(batch, { seen: batch.handOver ?? seen, news: batch.news }, rest));
  }

  /**
   * The first batch leaves the queue.
   * @type {(batch: Batch, left: Pick<Batch, "seen" | "news">, rest: Batch[]) => Batch[]}
   */
  #passOn(batch, left, [next, ...rest]) {
    this.#changeDraft(
      (typing) =>
        following(typing, next || !typing.draft.entries?.length ? { seen: left.seen } : left),
      batch.seen,
    );
    return next ? [following(next, left), ...rest] : [];
  }

  /**
   * @param {Batch} batch
   * @param {Problem} problem
   * @param {import("../questions.js").Happening[]} [theirs] What made it stale.
   */
  #refused(batch, { body, status }, theirs) {
    const [first] = this.batches;
    const asSent = (/** @type {Batch} */ each) => [each.events, each.seen, each.acknowledge];
    // It may have been mended while the answer was on its way.
    if (!first || !same(asSent(first), asSent(batch))) return;
    // Only the rules' own refusals prove that an earlier try did not get through.
    const tried = ![400, 409, 422].includes(status) || body.code === "id_reused";
    const last = theirs?.at(-1);
    if (!theirs || !last || clashes(theirs, batch.events[0].type))
      return this.#hold(batch, { ...body, theirs }, tried);
    const news = [...(batch.news ?? []), ...theirs];
    this.#amend(batch, { seen: { id: last.id, seq: last.seq }, news });
  }

  /** @type {(batch: Batch, problem: Batch["problem"], tried?: boolean) => void} For a person. */
  #hold(batch, problem, tried) {
    this.#amend(batch, { problem, tried });
    if (!tried) this.#keep(gathered(this.batches, batch));
  }

  #forgive() {
    const { start, batches } = this;
    if (start) store(`start:${this.id}`, { ...start, problem: undefined });
    else if (batches[0]) this.#amend(batches[0], { problem: undefined });
  }

  /**
   * The half-typed hand follows the queue, unless the sheet had already moved on under it.
   * @param {(typing: Typing) => Typing} change
   * @param {Seen} [from] Where the queue stood.
   */
  #changeDraft(change, from) {
    const typing = load(`draft:${this.id}`, /** @type {Typing | null} */ (null));
    if (typing && !(from && typing.seen.seq < from.seq)) store(`draft:${this.id}`, change(typing));
  }

  /**
   * @param {Batch} batch
   * @param {Partial<Batch>} change
   */
  #amend(batch, change) {
    const { seen } = change;
    if (seen) this.#changeDraft((typing) => ({ ...typing, seen }), batch.seen);
    this.#keep(
      this.batches.map((each) => (idOf(each) === idOf(batch) ? { ...each, ...change } : each)),
    );
  }

  /** @param {Batch[]} batches */
  #replace(batches) {
    this.#keep(batches);
    this.#tell();
    this.send();
  }

  /** @param {Batch[]} batches */
  #keep(batches) {
    store(`outbox:${this.id}`, batches.length ? batches : null);
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} id */
export function outboxOf(id) {
  const outbox = outboxes.get(id) ?? new Outbox(id);
  outboxes.set(id, outbox);
  return outbox;
}
