// Builds and patches elements. Text only ever becomes a text node, so no name can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const FIELDS = "input, select, textarea";

/** The names of the handlers that `h` gave each element. @type {WeakMap<Element, string[]>} */
const handlers = new WeakMap();

/**
 * `h("button", {class: "primary", onclick}, "Save")`. A false or null attribute or child is left out.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(element, name, value);
      handlers.set(element, [...(handlers.get(element) ?? []), name]);
    } else if (value === null || value === undefined) continue;
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Makes `parent` show `children`: the one way to patch a page. It keeps the elements that it can,
 * so that no tap is lost half way, and whatever the reader has typed, ticked, opened or focused.
 * @param {Element} parent
 * @param {...Child} children From `h`, or parsed from the server's HTML.
 */
export function draw(parent, ...children) {
  const opened = [...parent.querySelectorAll("details[open][id]")].map(({ id }) => id);
  const before = new Map([...namedFields(parent)].map(([name, field]) => [name, stateOf(field)]));
  patch(parent, nodesOf(children));
  for (const details of parent.querySelectorAll("details"))
    details.open ||= opened.includes(details.id);
  for (const [name, field] of namedFields(parent)) {
    const [old, { property, now, drawn }] = [before.get(name), stateOf(field)];
    const wanted = old && old.now !== old.drawn ? old.now : drawn;
    if (wanted !== now && field.type !== "file") Reflect.set(field, property, wanted);
    if (old?.focused) field.focus({ preventScroll: true });
  }
}

/**
 * @param {Element} parent
 * @param {Node[]} fresh
 */
function patch(parent, fresh) {
  const old = [...parent.childNodes];
  fresh.forEach((node, place) => {
    const before = old[place];
    if (!before) parent.append(node);
    else if (before.nodeName !== node.nodeName) before.replaceWith(node);
    else if (before instanceof HTMLElement && node instanceof HTMLElement) update(before, node);
    else if (!before.isEqualNode(node)) before.replaceWith(node);
  });
  for (const node of old.slice(fresh.length)) node.remove();
}

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} fresh
 */
function update(element, fresh) {
  const kept = element instanceof HTMLDetailsElement && element.id === fresh.id && "open";
  for (const name of element.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== kept) element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  const [were, are] = [element, fresh].map((each) => handlers.get(each) ?? []);
  for (const name of [...were, ...are]) Reflect.set(element, name, Reflect.get(fresh, name));
  handlers.set(element, are);
  patch(element, [...fresh.childNodes]);
}

/** @param {Iterable<Element>} elements */
export const fieldsAmong = (elements) =>
  /** @type {Field[]} */ ([...elements].filter((each) => each.matches(FIELDS)));

/**
 * Elements are patched by position, so a field is known by its form and its name instead.
 * @param {Element} root
 */
function namedFields(root) {
  /** @type {Map<string, Field>} */
  const named = new Map();
  for (const field of fieldsAmong(root.querySelectorAll(FIELDS))) {
    if (field.type === "hidden") continue;
    const form = ["id", "data-api"].map((mark) => field.form?.getAttribute(mark));
    let name = JSON.stringify([
      form,
      field.id,
      field.name,
      field.type,
      isTick(field) && field.value,
    ]);
    while (named.has(name)) name += "+";
    named.set(name, field);
  }
  return named;
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
export const isTick = (field) => ["checkbox", "radio"].includes(field.type);

/**
 * What a field shows now, and what it was drawn with. They differ once the reader has changed it.
 * @param {Field} field
 */
function stateOf(field) {
  const focused = field === document.activeElement;
  if (isTick(field))
    return { property: "checked", now: field.checked, drawn: field.defaultChecked, focused };
  const drawn =
    field instanceof HTMLSelectElement
      ? ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value
      : field.defaultValue;
  return { property: "value", now: field.value, drawn: drawn ?? "", focused };
}

/**
 * The element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * Calls `act` for a tap on anything that matches, now or after a redraw.
 * @param {string} selector
 * @param {(element: HTMLElement) => unknown} act
 */
export function onTap(selector, act) {
  document.addEventListener("click", ({ target }) => {
    const element = target instanceof Element && target.closest(selector);
    if (element instanceof HTMLElement) act(element);
  });
}

/**
 * Keeps `data-above` and `data-below` on the host while some of a form is scrolled out of sight.
 * @param {HTMLElement} host
 * @param {() => Element[]} parts What scrolls, and the form in it.
 * @returns {() => void} To be called after each drawing.
 */
export function watchScrolling(host, parts) {
  function mark() {
    const now = parts();
    const [seen, form] = now.map((part) => part.getBoundingClientRect());
    // A dialog's head lies over what scrolls, which leaves it this much room.
    const head = parseFloat(getComputedStyle(now[0]).scrollPaddingTop) || 0;
    host.toggleAttribute("data-above", form.top < seen.top + head - 8);
    host.toggleAttribute("data-below", form.bottom > seen.bottom + 8);
  }
  host.addEventListener("scroll", mark, true);
  const sizes = new ResizeObserver(mark);
  return () => parts().forEach((part) => sizes.observe(part));
}

/**
 * What the template's `data` tag left for the script.
 * @param {string} id
 * @param {ParentNode} [root]
 */
export function pageData(id, root = document) {
  return JSON.parse(find(`script#${id}`, HTMLScriptElement, root).text);
}

/** @param {string} name A symbol in icons.svg. */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `${new URL("../icons.svg", import.meta.url).pathname}#${name}`);
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}
