// Builds elements. Text only ever becomes a text node, so no name can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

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
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (value === null || value === undefined) continue;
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
 * Makes `parent` show `children`, keeping the elements that it can, so that a redraw
 * loses neither the focus nor a tap that has begun.
 * @param {Element} parent
 * @param {...Child} children
 */
export function draw(parent, ...children) {
  const fresh = nodesOf(children);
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
  const isDetails = element instanceof HTMLDetailsElement;
  for (const name of element.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !(isDetails && name === "open")) element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Reflect.set(element, handler, fresh[handler]);
  draw(element, ...fresh.childNodes);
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
