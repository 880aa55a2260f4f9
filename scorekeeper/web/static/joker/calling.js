// Asks how a joker was played.

import { SUITS, suitMark, suitName, suitSign } from "../web/js/cards.js";
import { choices, labelled } from "../web/js/controls.js";
import { say } from "../web/js/words.js";
import { namesSuit } from "./trick.js";

/** @import {Option} from "../web/js/controls.js" */
/** @import {Child} from "../web/js/dom.js" */
/** @import {Hand} from "./draft.js" */
/** @import {Call} from "./trick.js" */

/**
 * The suit comes last, because tapping it ends the call.
 * @type {(call: Call | null, place: number, hand: Hand, onCall: (call: Call) => void) => Child}
 */
export function calling(call, place, hand, onCall) {
  /** @type {{roles: string[], demands: string[]}} */
  const { roles, demands } = hand.next.card_pad;
  /** @type {(word: string, options: Option<string>[], value: string | undefined, onPick: (value: string) => void) => HTMLElement} */
  const question = (word, options, value, onPick) =>
    labelled(say(word), choices({ label: say(word), options, value, onPick, even: true }));
  const worded = (/** @type {string} */ value) => ({ value, label: say(`joker.${value}`) });
  const role = question("joker.how", roles.map(worded), call?.as, (as) => onCall({ as }));
  if (!call || !namesSuit(call, place, hand)) return role;
  const suits = SUITS.map((value) => ({ value, label: suitMark(value), name: suitName(value) }));
  return [
    role,
    question("joker.demand", ["any", ...demands].map(worded), call.demand ?? "any", (demand) =>
      onCall({ ...call, demand: demand === "any" ? null : demand }),
    ),
    question("joker.suit", suits, undefined, (suit) => onCall({ ...call, suit })),
  ];
}

/** @type {(call: Call) => string} */
export const callText = ({ as, suit, demand }) =>
  [say(`joker.${as}`), suit && suitSign(suit), demand && say(`joker.${demand}`).toLowerCase()]
    .filter(Boolean)
    .join(", ");
