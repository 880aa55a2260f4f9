// The card pad: every call, marriage and trick is recorded as it happens.

import { cardPad, playingCard } from "../web/js/cards.js";
import { choices, labelled } from "../web/js/controls.js";
import { choose } from "../web/js/dialogs.js";
import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { contractView, darkToggle, numberChoices, padToggle, seatChoices } from "./calling.js";
import { marriageSign } from "./counting.js";
import { PACK, highestBid, known, only, playing, recordedContract, roundFrom } from "./draft.js";
import { asksTalon } from "./result.js";

/** @import {Entry} from "../web/js/types.js" */
/** @import {Call, Draft, Hand} from "./draft.js" */

/**
 * Some cards to tap, and the entry that they make.
 * @typedef {{value: string, label: string, sizes: number[], entry: (cards: string[]) => Entry}} Step
 */

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function padView(draft, hand) {
  /** @type {(word: string, change: Partial<Draft>) => HTMLElement} */
  const skip = (word, change) =>
    h("button", { onclick: () => hand.set({ seat: null, points: "", ...change }) }, say(word));
  const modes = (/** @type {(HTMLElement | false)[]} */ ...buttons) =>
    h("div", { class: "choices modes" }, buttons, padToggle(draft, hand));
  const contract = recordedContract(hand.recorded);
  if (contract)
    return [...playView(draft, hand, contract), modes(skip("thousand.to_result", { pad: false }))];
  if (draft.step !== "contract" && isBidding(hand)) {
    return [
      ...auctionView(draft, hand),
      modes(darkToggle(draft, hand), skip("thousand.to_contract", { step: "contract" })),
    ];
  }
  const name = (/** @type {Call} */ call) => hand.record([{ type: "contract", ...call }]);
  return [...contractView(draft, hand, name), modes(darkToggle(draft, hand))];
}

/** @param {Hand} hand */
function isBidding(hand) {
  const calls = only(hand.recorded, "bid", "pass");
  const allCalls = calls.length >= hand.recorded.length - 1;
  return known(hand)
    ? known(hand)?.phase === "auction"
    : allCalls && !(highestBid(calls) && stillIn(hand).length < 2);
}

/**
 * The seats that have not passed, from the one after the last call. It is only a suggestion.
 * @param {Hand} hand
 */
function stillIn(hand) {
  const calls = only(hand.recorded, "bid", "pass");
  const last = calls.at(-1);
  const first = last ? last.seat + 1 : hand.next.by_dealer[hand.dealer].first_bidder;
  return roundFrom(hand, first).filter(
    (seat) => calls.findLast((call) => call.seat === seat)?.type !== "pass",
  );
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
function auctionView(draft, hand) {
  const seat = draft.seat ?? known(hand)?.to_call ?? stillIn(hand)[0] ?? playing(hand)[0];
  const bid = highestBid(hand.recorded);
  return [
    seatChoices(hand, say("thousand.caller"), seat, (seat) => hand.set({ seat })),
    numberChoices(draft, hand, {
      label: say("thousand.bid"),
      least: known(hand)?.min_bid ?? (bid ? bid.points + hand.next.bid_step : PACK.lowest_bid),
      count: 7,
      onPick: (points) => hand.record([{ type: "bid", seat, points, dark: draft.dark }]),
    }),
    h(
      "button",
      { class: "large", onclick: () => hand.record([{ type: "pass", seat }]) },
      say("thousand.pass"),
    ),
  ];
}

/**
 * What can be recorded now. The first is what is due.
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {Call} contract
 * @returns {Step[]}
 */
function stepsOf(draft, hand, contract) {
  const { recorded, names } = hand;
  /** @type {Step} */
  const trick = {
    value: "trick",
    label: say("thousand.trick", { number: only(recorded, "trick").length + 1 }),
    sizes: [playing(hand).length],
    entry: (cards) => ({ type: "trick", cards, leader: draft.seat }),
  };
  if (only(recorded, "meld", "trick").length) return [trick];
  const isPair = names.length === 2;
  const [talon] = only(recorded, "talon");
  const possible = isPair ? [PACK.talon / 2, PACK.talon] : [PACK.talon];
  // The declarer discards as many cards as were taken.
  const sizes = talon ? [talon.cards.length] : possible;
  const pile = (/** @type {string} */ type) =>
    only(recorded, type).length
      ? []
      : [
          {
            value: type,
            label: say(`thousand.${type}`),
            sizes,
            entry: (/** @type {string[]} */ cards) => ({ type, cards }),
          },
        ];
  const gifts = roundFrom(hand, contract.seat)
    .slice(1)
    .filter((seat) => !only(recorded, "gift").some((gift) => gift.to === seat))
    .map((to) => ({
      value: `gift ${to}`,
      label: say("thousand.gift", { name: names[to] }),
      sizes: [1],
      entry: (/** @type {string[]} */ [card]) => ({ type: "gift", to, card }),
    }));
  // Gifts are often unseen, but whoever has recorded one will record the other.
  if (only(recorded, "gift").length && gifts.length) return [...gifts, trick, ...pile("talon")];
  const first = asksTalon(hand) ? [...pile("talon"), trick] : [trick, ...pile("talon")];
  return [...first, ...(isPair ? pile("discard") : gifts)];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {Call} contract
 */
function playView(draft, hand, contract) {
  const steps = stepsOf(draft, hand, contract);
  const step = steps.find(({ value }) => value === draft.step) ?? steps[0];
  const isTrick = step.value === "trick";
  const leader = draft.seat ?? known(hand)?.to_lead ?? null;
  const order = isTrick && leader !== null ? roundFrom(hand, leader) : [];
  const size = Math.max(...step.sizes);
  const slots = Array.from({ length: size }, (_, place) =>
    h(
      "div",
      {},
      playingCard(draft.cards[place] ?? null),
      h("span", { class: "name" }, hand.names[order[place]] ?? (size > 1 && place + 1)),
    ),
  );
  const record = (/** @type {string[]} */ cards) => hand.record([step.entry(cards)]);
  function onPick(/** @type {string} */ card) {
    const cards = draft.cards.includes(card)
      ? draft.cards.filter((each) => each !== card)
      : [...draft.cards, card];
    return cards.length === size ? record(cards) : hand.set({ cards });
  }
  const gone = only(hand.recorded, "trick", "discard").flatMap((entry) => entry.cards);
  const changeLeader = async () =>
    hand.set({ seat: (await askSeat(hand, "thousand.leader")) ?? draft.seat });
  return [
    h(
      "div",
      { class: "modes" },
      steps.length > 1
        ? choices({
            label: say("thousand.record"),
            options: steps,
            value: step.value,
            onPick: (value) => hand.set({ step: value, cards: [] }),
          })
        : h("p", { class: "eyebrow" }, step.label),
    ),
    h(
      "div",
      { class: "trick" },
      slots,
      isTrick &&
        h("button", { class: "quiet small", onclick: changeLeader }, say("thousand.leader")),
      step.sizes.includes(draft.cards.length) &&
        h("button", { onclick: () => record(draft.cards) }, say("thousand.done")),
    ),
    cardPad({ pack: hand.next.pack, gone, chosen: draft.cards, onPick }),
    h("div", { class: "marriages", hidden: !isTrick }, meldView(hand, leader)),
  ];
}

/**
 * An early or a false marriage can be recorded too: the rules then say so.
 * @param {Hand} hand
 * @param {number | null} leader
 */
function meldView(hand, leader) {
  const declared = only(hand.recorded, "meld").map((meld) => meld.suit);
  const options = Object.keys(hand.next.marriages).map((suit) => ({
    value: suit,
    label: marriageSign(suit),
    disabled: declared.includes(suit),
  }));
  async function onPick(/** @type {string} */ suit) {
    const seat = leader ?? (await askSeat(hand, "thousand.who_declares"));
    if (seat !== null) hand.record([{ type: "meld", seat, suit }]);
  }
  const label = say("thousand.declare");
  return labelled(label, choices({ label, options, value: declared, onPick, even: true }));
}

/**
 * @param {Hand} hand
 * @param {string} word
 */
const askSeat = (hand, word) =>
  choose(
    say(word),
    playing(hand).map((seat) => ({ value: seat, label: hand.names[seat] })),
  );
