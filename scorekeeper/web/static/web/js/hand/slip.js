// A form as it stands for one draft: its screen, its answers, and the entries that they make.
// It draws nothing, so it runs without a browser too.

import { matches, resolve, typed, valueIn } from "./facts.js";
import { same } from "../storage.js";

/** @import {Entry, Values} from "../types.js" */
/** @import {At, Draft, Form, Hand, Item} from "./kit.js" */

/** @type {(items?: Item[]) => Item[]} */
export const within = (items = []) => items.flatMap((item) => [item, ...within(item.items)]);

/** @param {unknown} value */
export const given = (value) => value !== undefined && value !== null;

/**
 * A count or a trick is saved only by its own screen. Half typed, it can wait out of sight.
 * @type {(form: Form, entry: Entry) => boolean}
 */
export const canWait = (form, { type }) => type === "trick" || form.closing.includes(type);

export class Slip {
  /** @type {((entries: Entry[]) => void)[]} Widgets' last touches to the entries that are saved. */
  finishers = [];

  /**
   * @param {Form} form
   * @param {Hand} hand
   * @param {Draft} draft
   */
  constructor(form, hand, draft) {
    this.form = form;
    this.hand = hand;
    this.draft = draft;
    /** @type {Values} */
    this.screen = {
      ...resolve(
        form.screens.find(({ name }) => name === draft.notes.screen) ??
          form.screens.find(({ due }) => resolve(due, this)),
        this,
      ),
    };
    this.live = this.screen.ends === "live";
    this.passing = this.screen.ends === "passing" && !hand.followed;
    const parts = ["tools", "items", "pad", "exits"];
    for (const part of parts) this.screen[part] = this.#bindAll(this.screen[part]);
    this.items = parts.flatMap((part) => within(this.screen[part]));
    this.controls = this.items.filter((item) => item.at);
    /** The patterns of the entries that this screen asks for. */
    this.asked = this.controls
      .flatMap((control) => [control, ...(control.options ?? [])])
      .flatMap(({ at }) => (at?.entry.type ? [at.entry] : []));
    // Of two ways to close a hand, the one that was touched last counts.
    this.ending = draft.entries.findLast(({ type }) => this.#closes(type) && this.#asks(type));
    for (const control of this.controls) this.#settle(control);
  }

  /** @type {(items?: Item[]) => Item[]} */
  #bindAll(items = []) {
    return items.flatMap((item) => {
      const bound = item.at ? this.bind(item) : { ...item, items: this.#bindAll(item.items) };
      if (given(bound.total)) leaveTheRest(bound);
      return item.is === "widget" ? this.form.widgets[item.script][item.part](bound, this) : bound;
    });
  }

  /**
   * Gives a control its answer so far. What is already saved cannot be changed here.
   * @param {Item} control
   * @returns {Item}
   */
  bind(control) {
    const { at } = control;
    const { recorded } = this.hand;
    const once = at.entry.type && (!this.live || at.entry.type === "deal");
    const locked = Boolean(once && recorded.some((entry) => matches(entry, at.entry)));
    const value = locked ? valueIn(recorded, at) : typed(this, at);
    const others = this.draft.opened || recorded.some(({ type }) => type === at.entry.type);
    const absent = control.zero_is_absent && others ? { default: 0 } : {};
    return { required: true, ...control, ...absent, key: JSON.stringify(at), locked, value };
  }

  /** @param {Item} control */
  #settle(control) {
    const { at, options, value, least = 1 } = control;
    const counts = (/** @type {At} */ { entry }) =>
      !this.#closes(entry.type) || !this.ending || this.ending.type === entry.type;
    control.options = options?.map((/** @type {Values} */ option) => {
      const own = option.at ? typed(this, option.at) : value;
      return { ...option, pressed: counts(option.at ?? at) && own === option.value };
    });
    control.idle = !counts(at) && !options?.some((/** @type {Values} */ option) => option.at);
    control.answered = Array.isArray(value)
      ? value.length >= least && !value.includes(null)
      : given(value) ||
        Boolean(control.options?.some((/** @type {Values} */ option) => option.pressed));
    control.blank =
      control.required &&
      !control.locked &&
      !control.idle &&
      !control.answered &&
      !given(control.default);
  }

  /** @param {string} type */
  #closes(type) {
    return this.form.closing.includes(type);
  }

  /** @param {string} type */
  #asks(type) {
    return this.asked.some((pattern) => pattern.type === type);
  }

  /** The number that the keys type into, if any. */
  get focus() {
    const tabs = this.items.find((item) => item.is === "tabs");
    const hidden = within(tabs?.items?.filter((_, place) => place !== this.tab(tabs)));
    const numbers = this.controls.filter(
      (each) => each.is === "number" && !each.locked && !each.idle && !hidden.includes(each),
    );
    return (
      numbers.find(({ key }) => key === this.draft.notes.focus) ??
      numbers.find((number) => number.blank && number.first) ??
      numbers.find((number) => number.blank) ??
      (this.screen.pad.length ? undefined : numbers[0])
    );
  }

  /** Whether the keys wait for a field to be tapped, as the one in focus may well be right. */
  get waits() {
    return this.draft.notes.focus === "" && !this.focus?.blank;
  }

  /** @param {Item} tabs */
  tab(tabs) {
    return this.draft.notes.tab ?? tabs.first ?? 0;
  }

  /** Whether nothing in a group holds up Save. */
  isAnswered = (/** @type {Item} */ group) => !within([group]).some((item) => item.blank);

  /** @returns {Entry[] | null} What Save would add, from the deal if there is none yet. */
  get entries() {
    const { draft, hand } = this;
    const dealer = draft.opened?.[0].dealer ?? hand.dealer;
    if (draft.opened && same(draft.entries, draft.untouched) && dealer === hand.dealer)
      return draft.opened;
    const made = { ...draft, entries: structuredClone(this.#inPlay()) };
    if (this.passing || !this.#takeDefaults(made)) return null;
    for (const finish of this.finishers) finish(made.entries);
    const absent = this.controls.filter((each) => each.zero_is_absent);
    const entries = made.entries.filter(
      (entry) => !absent.some(({ at }) => valueIn([entry], at) === 0),
    );
    return entries.length && entries.every((entry) => this.#isWhole(entry))
      ? this.#dealt(entries)
      : null;
  }

  /** The draft's entries, but for those that were left half done on another screen. */
  #inPlay() {
    return this.draft.entries.filter((entry) => {
      if (this.#closes(entry.type)) return entry === this.ending;
      if (this.#asks(entry.type)) return this.asked.some((pattern) => matches(entry, pattern));
      // On a live screen, one entry takes the place of another.
      const replaced = this.items.some(({ records }) => records?.type === entry.type);
      return !replaced && !canWait(this.form, entry) && this.#isWhole(entry);
    });
  }

  /** @param {Entry} entry */
  #isWhole(entry) {
    return (
      entry.type === "deal" ||
      this.form.required[entry.type].every((member) => given(entry[member]))
    );
  }

  /**
   * Fills in what goes without saying, and tells whether that leaves no question open.
   * @param {Draft} made
   */
  #takeDefaults(made) {
    const controls = this.controls.filter(
      ({ at, locked, idle }) => at.entry.type && !locked && !idle,
    );
    const begun = (/** @type {Item} */ { at }) =>
      made.entries.some((entry) => matches(entry, at.entry));
    // A result cannot be saved without the bids before it.
    const last = this.live ? -1 : controls.findLastIndex(begun);
    return (
      controls.every((control, place) => {
        const { type } = control.at.entry;
        if (control.rest && begun(control)) put(made, control.at, control.rest.value);
        if (!control.required || control.answered) return true;
        const binds = begun(control) || place < last || type === "deal" || control.zero_is_absent;
        if (!given(control.default)) return !binds;
        if (begun(control) || (type !== "deal" && !this.#closes(type)))
          put(made, control.at, structuredClone(control.default));
        return true;
      }) && !this.items.some((item) => item.wrongSum)
    );
  }

  /**
   * @param {Entry[]} entries
   * @returns {Entry[]} In order, after a deal if the hand has none, and with no "_" members.
   */
  #dealt(entries) {
    const { hand, form } = this;
    const own = Object.assign({}, ...entries.filter(({ type }) => type === "deal"));
    const deal = { type: "deal", ...resolve(form.deal, this), ...own, dealer: hand.dealer };
    const rest = this.inOrder(entries.filter(({ type }) => type !== "deal"));
    return [...(hand.recorded.length ? [] : [deal]), ...rest].map(
      (entry) =>
        /** @type {Entry} */ (
          Object.fromEntries(Object.entries(entry).filter(([member]) => !member.startsWith("_")))
        ),
    );
  }

  /** @param {Entry[]} entries */
  inOrder(entries) {
    /** @type {(entry: Entry) => number} */
    const rank = (entry) => {
      if (entry.type === "deal") return -2;
      if (this.#closes(entry.type)) return this.asked.length;
      if (this.draft.outOfTurn) return -1;
      const place = this.asked.findIndex((pattern) => matches(entry, pattern));
      // What this screen does not ask for stays behind the entry that it followed.
      const before = entries[entries.indexOf(entry) - 1];
      return place < 0 && before && !this.#closes(before.type) ? Math.max(rank(before), -1) : place;
    };
    return [...entries].sort((one, other) => rank(one) - rank(other));
  }

  /**
   * Takes an answer. One that is `final` may save its entry, or lead on to the next screen.
   * @param {Item} control
   * @param {unknown} value Undefined takes the answer back.
   * @param {{at?: At, notes?: Values, final?: boolean}} [how]
   */
  answer(control, value, { at = control.at, notes = {}, final = true } = {}) {
    const draft = this.#changed(notes, control.clears);
    put(draft, at, value);
    control.also?.(draft, value);
    const touched = draft.entries.find((entry) => matches(entry, at.entry));
    if (touched && at.entry.type && this.#closes(touched.type))
      draft.entries = [...draft.entries.filter((entry) => entry !== touched), touched];
    draft.entries = this.inOrder(draft.entries);

    const after = new Slip(this.form, this.hand, {
      ...draft,
      notes: { ...draft.notes, screen: this.screen.name },
    });
    if (final && !draft.notes.keypad) {
      const unfinished = this.screen.save && value !== undefined && !isFull(control, value);
      const isDone = this.live
        ? at.entry.type && !unfinished
        : this.screen.saves_itself && !draft.opened && !after.controls.some((each) => each.blank);
      const entries = isDone && after.entries;
      if (entries) return this.hand.record(entries);
      if (this.passing && !after.controls.some((each) => each.blank)) delete draft.notes.screen;
      // With nothing left to ask, a slip of the finger is mended by tapping another number.
      if (control.keys && !this.screen.pad.length && !after.focus?.blank)
        draft.notes.focus = control.key;
    }
    return this.hand.set(draft);
  }

  /** @param {Item | Values} key */
  press({ records, notes = {}, prefer, clears }) {
    const { hand } = this;
    const draft = this.#changed(notes, clears);
    // What a live screen has not saved must not be saved later, from out of sight.
    const settled = () => this.#inPlay().filter(({ type }) => type === "deal" || !this.#asks(type));
    if (records) return hand.record(this.#dealt([...settled(), records]));
    if (this.live && "screen" in notes)
      draft.entries = [...settled(), ...draft.entries.filter((each) => canWait(this.form, each))];
    if (prefer && !hand.editing) {
      const ways = Object.entries(notes).filter(([name]) => name in this.form.ways);
      hand.prefer(Object.fromEntries(ways));
      for (const [name] of ways) delete draft.notes[name];
    }
    return hand.set(draft);
  }

  /** @type {(notes: Values, clears?: At[]) => Draft} */
  #changed(notes, clears = []) {
    /** @type {Draft} */
    const draft = JSON.parse(JSON.stringify(this.draft));
    const leaving = "screen" in notes && notes.screen !== this.screen.name;
    const all = {
      ...(leaving ? { focus: null, text: null, keypad: null, shown: null } : {}),
      ...notes,
    };
    for (const [name, value] of Object.entries(all))
      put(draft, { entry: {}, path: [name] }, value ?? undefined);
    for (const at of clears) put(draft, at, undefined);
    return draft;
  }
}

/** @type {(control: Item, value: unknown) => boolean} */
const isFull = (control, value) => Array.isArray(value) && value.length === control.most;

/**
 * Writes an answer into a draft. An entry begins with its first answer, and goes with its last.
 * @param {Draft} draft
 * @param {At} at
 * @param {unknown} value
 */
export function put(draft, { entry: pattern, path }, value) {
  /** @type {Values | undefined} */
  let entry = pattern.type ? draft.entries.find((each) => matches(each, pattern)) : draft.notes;
  if (!entry && value === undefined) return;
  if (!entry) draft.entries.push((entry = { type: pattern.type, ...pattern }));
  write(entry, path, value);
  if (pattern.type && Object.keys(entry).every((member) => member in pattern))
    draft.entries = draft.entries.filter((each) => each !== entry);
}

/** @type {(part: any, path: At["path"], value: unknown) => void} */
function write(part, [key, ...rest], value) {
  let inner = value;
  if (rest.length) {
    const own = part[key] ?? (typeof rest[0] === "number" ? [] : {});
    write(own, rest, value);
    inner = Object.values(own).some(given) || value === null ? own : undefined;
  }
  if (!Array.isArray(part)) inner === undefined ? delete part[key] : (part[key] = inner);
  else
    for (let place = 0; place <= Number(key); place += 1)
      part[place] = (place === key ? inner : part[place]) ?? null;
}

/**
 * Of numbers that must make a total, those that follow from the others need not be typed.
 * @param {Item} group
 */
function leaveTheRest(group) {
  const { items = [], total } = group;
  const blanks = items.filter(({ value }) => !given(value));
  const sum = items.reduce((sum, { value }) => sum + (value ?? 0), 0);
  group.wrongSum = sum > total || (sum < total && !blanks.length) ? { sum, total } : null;
  // Of two, each is the rest of the other, whatever was typed there before.
  if (items.length === 2) items.forEach((item, place) => (item.clears = [items[1 - place].at]));
  if (sum > total || (sum < total && blanks.length > 1) || blanks.length === items.length) return;
  // One seat may be left to the rules, so that the log shows which number nobody typed.
  const rest = { value: blanks.length === 1 ? null : 0 };
  for (const item of blanks) Object.assign(item, { required: false, default: total - sum, rest });
}
