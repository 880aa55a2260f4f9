// JSON kept on this phone. What the browser refuses to store lasts as long as the page.

const PREFIX = "scorekeeper:";
/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function load(key, otherwise) {
  try {
    return (
      JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise
    );
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes the key.
 */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/** Every key that has a value. */
export function keys() {
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...stored.map((key) => key.slice(PREFIX.length)), ...unstored.keys()];
  } catch {
    return [...unstored.keys()];
  }
}

/** @param {string} key */
export const survivesReload = (key) => !unstored.has(key);
