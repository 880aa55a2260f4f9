// A change to the sheet that is previewed, and then saved on exactly the head that the preview saw.

import { api, append, dryRun, identify, persist, problemOf } from "../web/js/api.js";

/** @import {Consequences, Entry, Game} from "../web/js/types.js" */
/** @typedef {{text: string, type: string, row: string | null, note: string | null, actor: {name: string}}} Happening */

export class Proposal {
  /** @type {(Game & {consequences: Consequences}) | null} The game as it would be. */
  preview = null;
  /** @type {Happening[]} What others recorded after this page was drawn. */
  meanwhile = [];
  /** @type {Map<string, Entry & {id: string}>} Ids are made once, so that a retry is recorded once. */
  #events = new Map();

  /**
   * @param {Game} game
   * @param {Entry} entry
   */
  constructor(game, entry) {
    this.game = game;
    this.entry = entry;
  }

  async look() {
    this.preview = null;
    while (!this.preview) {
      try {
        this.preview = await persist(() => dryRun(this.game.id, this.game.head.id, [this.entry]));
      } catch (error) {
        if (problemOf(error).code !== "stale") throw error;
        await this.#catchUp();
      }
    }
  }

  /**
   * @param {string} note
   * @param {string[]} settled The disputes that this corrects.
   * @returns {Promise<boolean>} False if the sheet has changed, so that it needs another look.
   */
  async save(note, settled) {
    const decisions = settled.map((dispute) => ({
      type: "decision",
      dispute,
      outcome: "corrected",
    }));
    const [first, ...rest] = [this.entry, ...decisions].map((entry) => this.#identified(entry));
    const batch = {
      after: this.game.head.id,
      events: [{ ...first, note }, ...rest],
      acknowledge: this.preview?.consequences.findings_added.map((finding) => finding.code),
    };
    try {
      await persist(() => append(this.game.id, batch));
      return true;
    } catch (error) {
      if (problemOf(error).code !== "stale") throw error;
      this.preview = null;
      return false;
    }
  }

  /** @param {Entry} entry */
  #identified(entry) {
    const key = JSON.stringify(entry);
    const event = this.#events.get(key) ?? identify([entry])[0];
    this.#events.set(key, event);
    return event;
  }

  async #catchUp() {
    const path = `/games/${this.game.id}`;
    const game = await api("GET", path);
    const { results } = await api(
      "GET",
      `${path}/events?after_seq=${this.game.head.seq}&limit=1000`,
    );
    this.meanwhile.push(
      ...results.filter((/** @type {{seq: number}} */ event) => event.seq <= game.head.seq),
    );
    this.game = game;
  }
}
