// The last look at a change: its consequences, the findings to accept, and the reason.

import { append, identify, persist, problemOf } from "../web/js/api.js";
import { ask, dialogFoot, toast } from "../web/js/dialogs.js";
import { draw, h } from "../web/js/dom.js";
import { leave, onSubmit, send } from "../web/js/forms.js";
import { dryRun, enquire } from "../web/js/questions.js";
import { gettext } from "../web/js/words.js";
import { consequences, findingList } from "./consequences.js";
import { noteDraft } from "./talk.js";

/** @import {Consequences, Entry, Game, Values} from "../web/js/types.js" */
/** @import {Happening} from "../web/js/questions.js" */
/** @typedef {(batch: Pick<import("../web/js/table/batches.js").Batch, "events" | "seen" | "acknowledge">) => unknown} Save */

const LATEST_SHOWN = 6;

/**
 * The table's page gives a way to `save`. From any other, the browser then goes to the sheet.
 * @param {Game} game As the page shows it.
 * @param {Entry} entry
 * @param {{title: string, dispute?: string | null, save?: Save}} occasion
 */
export async function review(game, entry, { title, dispute: named, save: elsewhere }) {
  const proposal = new Proposal(game, entry);
  const note = noteDraft([game.id, entry.type, entry.of, entry.before, entry.dispute].join(":"));
  const needsReason = ["revision", "ruling"].includes(entry.type);
  /** @type {Map<string, boolean>} The disputes that have been ticked or unticked. */
  const ticked = new Map();
  let [looking, isRefused, accepted, rescores] = [false, false, false, false];
  const form = h("form", { class: "stack" });
  const redraw = () => draw(form, view());
  const close = () => form.closest("dialog")?.close();

  // One that this change opens again is not one that it settles.
  const disputes = () =>
    proposal.preview?.disputes.filter(
      ({ id, row, outcome }) =>
        row === entry.of &&
        !outcome &&
        !proposal.game.disputes.some((each) => each.id === id && each.outcome),
    ) ?? [];

  /** @param {Values} dispute */
  function settles({ id, row_changed: changed }) {
    return ticked.get(id) ?? (named ? named === id : disputes().length === 1 && changed);
  }

  const isLateRuling = () => entry.type === "ruling" && proposal.game.status !== "playing";
  const onTotals = () => isLateRuling() && !rescores;

  /** A game known only by its totals has nothing to score again. */
  function placing() {
    if (!isLateRuling() || proposal.game.rows.some(({ type }) => type === "final")) return null;
    const alone = gettext(
      "These points change the final totals alone. No hand is scored again, and the game stays over.",
    );
    const instead = gettext(
      "The game’s rules then act on the new totals, and the row that ended the game is scored again. That can change other points, or reopen the game.",
    );
    return h(
      "div",
      { class: "notice" },
      !rescores && h("p", {}, alone),
      tickBox(gettext("Score it before the end instead"), rescores, (on) => {
        rescores = on;
        send(form, look);
      }),
      h("small", { class: "muted block" }, instead),
    );
  }

  async function look() {
    looking = true;
    redraw();
    try {
      // The look may find that the game has ended meanwhile.
      do {
        proposal.entry = onTotals() ? { ...entry, totals_only: true } : entry;
        await proposal.look();
      } while (onTotals() && !proposal.entry.totals_only);
    } catch (error) {
      isRefused = problemOf(error).code === "impossible";
      throw error;
    } finally {
      looking = false;
      redraw();
    }
  }

  async function save() {
    const settled = disputes()
      .filter(settles)
      .map(({ id }) => id);
    if (await proposal.save(note.text(), settled, elsewhere)) {
      note.clear();
      const message = gettext("The change is saved");
      if (!elsewhere) await leave({ to: `/games/${game.id}`, replace: true, message });
      close();
      return toast(message);
    }
    accepted = false;
    await look();
  }

  /** @type {(label: string, on: boolean, set: (on: boolean) => unknown, required?: boolean) => HTMLElement} */
  function tickBox(label, on, set, required) {
    const onchange = (/** @type {Event} */ { target }) => {
      set(target instanceof HTMLInputElement && target.checked);
      redraw();
    };
    return h(
      "label",
      {},
      h("input", { type: "checkbox", checked: on, required, onchange }),
      h("span", {}, label),
    );
  }

  function view() {
    const { preview } = proposal;
    if (looking)
      return h("p", { class: "muted", role: "status" }, gettext("Working out what would change…"));
    if (!preview)
      return isRefused
        ? h("button", { onclick: close }, gettext("Fix it"))
        : h("button", { type: "submit" }, gettext("Try again"));
    const findings = preview.consequences.findings_added;
    return [
      meanwhile(proposal),
      placing(),
      consequences(proposal.game, preview),
      findings.length > 0 &&
        h(
          "div",
          { class: "notice error" },
          h("b", {}, gettext("This is against the rules")),
          findingList(preview, findings),
          tickBox(gettext("Keep it as played"), accepted, (on) => (accepted = on), true),
        ),
      disputes().map((dispute) => {
        const label = gettext("This settles the dispute by {name}: {claim}", {
          name: dispute.claim.actor.name,
          claim: dispute.claim.note ?? "…",
        });
        return tickBox(label, settles(dispute), (on) => ticked.set(dispute.id, on));
      }),
      note.field(needsReason ? gettext("Reason") : gettext("Reason (optional)"), needsReason),
      // It is never off, so that a tap on it leads to whatever is missing above the fold or below.
      dialogFoot(
        h("button", { type: "submit", class: "primary large" }, gettext("Save the change")),
      ),
    ];
  }

  onSubmit(form, () => (proposal.preview ? save() : look()));
  const closed = ask(title, () => form);
  await send(form, look);
  await closed;
}

/** @param {Proposal} proposal */
function meanwhile({ meanwhile: events, entry }) {
  if (!events.length) return null;
  const clashes = events.some(({ row, type }) => row === entry.of && type !== "dispute");
  const told = events
    .slice(-LATEST_SHOWN)
    .map(({ text, actor, note }) =>
      h("li", {}, text, h("small", { class: "muted block" }, actor.name, note && `: ${note}`)),
    );
  return h(
    "div",
    { class: "notice warning stack", role: "alert" },
    h(
      "p",
      {},
      gettext(
        "The sheet changed while you were working. This preview takes that into account: check it before you save.",
      ),
    ),
    clashes &&
      h("b", {}, gettext("This very row was changed. Saving replaces that change with yours.")),
    h("ul", { class: "ruled small" }, told),
  );
}

/** It is saved on exactly the head that its preview saw. */
class Proposal {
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
        this.preview = await persist(() => dryRun(this.game, [this.entry]));
      } catch (error) {
        if (problemOf(error).code !== "stale") throw error;
        await this.#catchUp();
      }
    }
  }

  /**
   * @param {string} note
   * @param {string[]} settled The disputes that this corrects.
   * @param {Save} [elsewhere] Takes the batch in place of the server.
   * @returns {Promise<boolean>} False if the sheet has changed, so that it needs another look.
   */
  async save(note, settled, elsewhere) {
    const decisions = settled.map((dispute) => ({
      type: "decision",
      dispute,
      outcome: "corrected",
    }));
    const [first, ...rest] = [this.entry, ...decisions].map((entry) => this.#identified(entry));
    const seen = this.game.head;
    const events = [{ ...first, note }, ...rest];
    const acknowledge = this.preview?.consequences.findings_added.map((finding) => finding.code);
    const batch = { after: seen.id, events, acknowledge };
    try {
      if (elsewhere) await persist(() => enquire(this.game, "dry_run", batch));
      else await persist(() => append(this.game.id, batch));
      elsewhere?.({ events, seen, acknowledge });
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
    const game = await enquire(this.game, "game");
    const results = await enquire(this.game, "events", this.game.head.seq);
    this.meanwhile.push(
      ...results.filter((/** @type {{seq: number}} */ event) => event.seq <= game.head.seq),
    );
    this.game = game;
  }
}
