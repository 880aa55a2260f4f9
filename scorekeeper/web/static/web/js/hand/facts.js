// Looks up the facts of which a form is made. rules/facts.py says what each one means.

import { callName } from "../cards.js";
import { fill } from "../words.js";

/** @import {Entry, Values} from "../types.js" */
/** @import {At, Draft, Hand} from "./kit.js" */
/** @typedef {{hand: Hand, draft: Draft, item?: unknown}} Scope */

/** @type {(entry: Values, pattern: Values) => boolean} */
export const matches = (entry, pattern) =>
  Object.keys(pattern).every((member) => entry[member] === pattern[member]);

/** @type {(from: any, path: At["path"]) => any} */
const along = (from, path) => path.reduce((part, key) => part?.[key], from);

/** @type {(entries: Entry[], at: At) => any} */
export const valueIn = (entries, at) =>
  along(
    entries.find((entry) => matches(entry, at.entry)),
    at.path,
  );

/**
 * What has been typed at a place, or undefined. A correction ignores this phone's preferences.
 * @type {(scope: Scope, at: At) => any}
 */
export function typed({ hand, draft }, at) {
  if (at.entry.type) return valueIn(draft.entries, at);
  return along(hand.editing ? draft.notes : { ...hand.preferences, ...draft.notes }, at.path);
}

/** @type {(scope: Scope, patterns: Values[]) => Entry[]} */
const saved = ({ hand }, patterns) =>
  hand.recorded.filter((entry) => patterns.some((pattern) => matches(entry, pattern)));

/** @type {Record<string, (scope: Scope, ...args: any[]) => unknown>} */
const FACTS = {
  dealer: ({ hand }) => hand.dealer,
  ahead: ({ hand }) => hand.waiting.length,
  told: ({ hand }) => hand.next,
  known: ({ hand }) => (hand.fresh ? hand.next : null),
  item: ({ item }) => item,
  typed,
  answered: (scope, at) => typed(scope, at) !== undefined,
  saved: (scope, ...patterns) => saved(scope, patterns).at(-1),
  count: (scope, ...patterns) => saved(scope, patterns).length,
  cards: (scope, ...patterns) =>
    saved(scope, patterns).flatMap(({ cards, card }) => cards ?? card ?? []),
  name: ({ hand }, seat) => hand.names[seat],
  side: ({ hand }, side) => hand.sides[side],
  rank: (_, rank) => callName(rank),
  say: (_, text, values) => fill(text, values),
  pick: (_, from, key) => from?.[key],
  not: (_, value) => !value,
  given: (_, value) => value !== null,
  equals: (_, one, other) => one === other,
  at_least: (_, one, other) => one !== null && other !== null && one >= other,
  plus: (_, one, other) => (one === null ? null : one + other),
  minus: (_, one, other) => (one === null ? null : one - other),
  sum: (_, ...numbers) => numbers.reduce((sum, each) => sum + Number(each), 0),
};

/** @type {Record<string, (first: unknown, other: (place: number) => unknown) => unknown>} These look up only what they need. */
const CHOOSERS = {
  otherwise: (value, other) => value ?? other(1),
  then: (condition, other) => other(condition ? 1 : 2),
  and: (one, other) => Boolean(one && other(1)),
  or: (one, other) => Boolean(one || other(1)),
};

/** @type {WeakMap<object, boolean>} */
const withFacts = new WeakMap();

/** @type {(part: any) => boolean} */
function hasFacts(part) {
  if (part === null || typeof part !== "object") return false;
  if (!withFacts.has(part)) withFacts.set(part, "op" in part || Object.values(part).some(hasFacts));
  return Boolean(withFacts.get(part));
}

/**
 * A part of a form, with each fact in it replaced by its value. What has none is not copied.
 * @type {(part: any, scope: Scope) => any}
 */
export function resolve(part, scope) {
  if (!hasFacts(part)) return part;
  if (Array.isArray(part)) return spread(part, scope, []);
  const { op, args } = part;
  const argument = (/** @type {number} */ place) => resolve(args[place], scope);
  if (op in CHOOSERS) return CHOOSERS[op](argument(0), argument) ?? null;
  if (op) return FACTS[op](scope, ...resolve(args, scope)) ?? null;
  /** @type {Values} */
  const resolved = {};
  for (const name in part) resolved[name] = resolve(part[name], scope);
  return resolved;
}

/** @type {(parts: any[], scope: Scope, into: unknown[]) => unknown[]} */
function spread(parts, scope, into) {
  for (const part of parts) {
    if (part?.op !== "each" && part?.op !== "when") {
      into.push(resolve(part, scope));
      continue;
    }
    const [first, ...contents] = part.args;
    const value = resolve(first, scope);
    const items = part.op === "each" ? (value ?? []) : value ? [scope.item] : [];
    for (const item of items)
      spread(contents, { hand: scope.hand, draft: scope.draft, item }, into);
  }
  return into;
}
