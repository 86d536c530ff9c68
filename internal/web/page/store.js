// What outlasts a reload. It is kept for this tab alone, and goes when that is closed.

/** What has been stored or read, which also serves where storage is full or forbidden. @type {Map<string, unknown>} */
const held = new Map();

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

/** @param {string} key @returns {any} */
export function get(key) {
  try {
    if (!held.has(key)) held.set(key, JSON.parse(sessionStorage.getItem(key) ?? "null"));
  } catch {
    // There is no storage.
  }
  return held.get(key) ?? undefined;
}

/** Stores a value, or with none forgets it. The oldest entries and pictures make way. @param {string} key @param {unknown} [value] */
export function set(key, value) {
  held.set(key, value);
  try {
    const spare = Object.keys(sessionStorage).filter((other) => /^(entry|image) /.test(other) && other !== key);
    spare.sort((a, b) => (a.split(" ")[1] < b.split(" ")[1] ? 1 : -1));
    for (const text = JSON.stringify(value ?? null); !fits(key, text) && spare.length > 0;) sessionStorage.removeItem(spare.pop() ?? "");
  } catch {
    // As above.
  }
}

/** @param {string} key @param {string} text */
function fits(key, text) {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
