// The card pad: every trick, by its cards or only by its winner.

import { cardName, cardPad, playingCard } from "../web/js/cards.js";
import { choices, labelled } from "../web/js/controls.js";
import { choose } from "../web/js/dialogs.js";
import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { calling, callText } from "./calling.js";
import { ofType, packOf, sizeOf, trumpOf } from "./draft.js";
import { entries } from "./entries.js";
import { blankTrick, called, trickEntry, uncalled } from "./trick.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Draft, Hand} from "./draft.js" */
/** @import {Trick} from "./trick.js" */
/** @typedef {(change: Partial<Trick>) => void} Change */

/** @type {(draft: Draft, hand: Hand) => Child} */
export function play(draft, hand) {
  const trick = draft.tricks[draft.at] ?? blankTrick(hand);
  const before = ofType(hand.recorded, "trick");

  /** @type {Change} */
  function change(part) {
    const changed = { ...trick, ...part };
    const tricks = draft.tricks.toSpliced(draft.at, 1, changed);
    // A new trick is saved by its last tap. One that is being mended waits for Save.
    const ready =
      !draft.reopened && trickEntry(changed, hand) && entries({ ...draft, tricks }, hand);
    if (ready) hand.record(ready);
    else hand.set({ tricks });
  }

  const seats = hand.names.map((label, value) => ({ value, label }));
  const onPick = (/** @type {number} */ winner) => change({ ...blankTrick(hand), winner });
  const byWinner = (/** @type {string} */ word) =>
    labelled(
      say(word),
      choices({ label: say(word), options: seats, value: trick.winner, onPick, even: true }),
    );
  const title = h(
    "b",
    {},
    say("joker.trick_of", { number: before.length + draft.at + 1, size: sizeOf(draft, hand) }),
  );
  if (!trumpOf(draft, hand)) {
    const why = say(hand.recorded.length ? "joker.trump_unknown" : "joker.trump_first");
    return [
      strip(draft, hand),
      h("p", { class: "notice" }, why),
      title,
      byWinner("joker.who_took"),
    ];
  }

  const gone = [...before, ...draft.tricks].flatMap(({ cards }) => cards ?? []);
  const [place, free] = [uncalled(trick, hand), trick.cards.indexOf(null)];
  const lay = (/** @type {string} */ card) =>
    change({ cards: trick.cards.with(free, card), winner: null });
  const pad =
    place === undefined
      ? free >= 0 &&
        h(
          "div",
          { class: `pack-${packOf(hand).length}` },
          cardPad({ pack: packOf(hand), gone, onPick: lay }),
        )
      : calling(trick.calls[place], place, hand, (call) =>
          change({ calls: trick.calls.with(place, call) }),
        );
  return [
    strip(draft, hand),
    h(
      "div",
      { class: "trick" },
      h("p", { class: "prompt" }, title, leadButton(draft, hand, change)),
      slots(trick, leaderOf(draft, hand), hand, change),
    ),
    h("div", { class: "hand-form" }, pad),
    place === undefined && byWinner("joker.or_winner"),
  ];
}

/**
 * Null where only the server could say who took the trick before.
 * @type {(draft: Draft, hand: Hand) => number | null}
 */
function leaderOf(draft, hand) {
  const stated = draft.tricks[draft.at]?.leader ?? null;
  if (stated !== null) return stated;
  if (draft.at) return draft.tricks[draft.at - 1].winner;
  const last = ofType(hand.recorded, "trick").at(-1);
  if (!last) return hand.next.by_dealer[hand.dealer].leader;
  return last.winner ?? (hand.fresh ? hand.next.leader : null);
}

/** @type {(draft: Draft, hand: Hand, change: Change) => HTMLElement} */
function leadButton(draft, hand, change) {
  async function pick() {
    const leader = await choose(
      say("joker.who_led"),
      hand.names.map((label, value) => ({ value, label })),
    );
    if (leader !== null && leader !== leaderOf(draft, hand)) change({ leader });
  }
  return h("button", { class: "quiet small", onclick: pick }, say("joker.other_lead"));
}

/**
 * The cards on the table. A tap takes one back.
 * @type {(trick: Trick, leader: number | null, hand: Hand, change: Change) => HTMLElement}
 */
function slots({ cards, calls }, leader, hand, change) {
  const slot = (/** @type {string | null} */ card, /** @type {number} */ place) => {
    const who =
      leader === null
        ? say("joker.card_number", { number: place + 1 })
        : hand.names[(leader + place) % cards.length];
    const call = called(cards, hand).includes(place) && calls[place];
    const onclick = () =>
      change({ cards: cards.with(place, null), calls: calls.with(place, null) });
    const label = card && say("joker.take_back", { card: cardName(card) });
    return h(
      "li",
      { "aria-current": place === cards.indexOf(null) },
      h("span", { class: "name" }, who),
      card
        ? h("button", { class: "quiet", "aria-label": label, onclick }, playingCard(card))
        : playingCard(null),
      call && h("small", {}, callText(call)),
    );
  };
  return h("ol", { class: "slots" }, cards.map(slot));
}

/**
 * A reopened hand's tricks, any of which can be mended without retyping the rest.
 * @type {(draft: Draft, hand: Hand) => HTMLElement | false}
 */
function strip(draft, hand) {
  if (!draft.reopened) return false;
  const first = ofType(hand.recorded, "trick").length + 1;
  const whole = draft.tricks.every((trick) => trickEntry(trick, hand));
  const length =
    draft.tricks.length + Number(whole && first + draft.tricks.length <= sizeOf(draft, hand));
  const options = Array.from({ length }, (_, value) => ({ value, label: String(first + value) }));
  const label = say("joker.tricks");
  const onPick = (/** @type {number} */ at) => hand.set({ at });
  return (
    length > 1 &&
    labelled(
      label,
      h("div", { class: "numbers" }, choices({ label, options, value: draft.at, onPick })),
    )
  );
}
