// The games and their pictures, in IndexedDB. Nothing goes from there until the user removes it. What this
// tab has seen is also held in memory, which serves Back and Forward where storage is full or forbidden.

/** @import {Entry} from "./game.js" */
/** @import {Note} from "./knowledge.js" */

/**
 * A summary is what the list of games shows, and the names of the pictures that its game uses.
 * @typedef {{id: string, used: number, kind: string, title: string, board: string, pictures: string[]}} Summary
 * @typedef {{summary: Summary, entry: Entry, notes: Record<string, Note>}} Kept
 */

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

/** Each write of a game gives it a new revision. These are the ones that this tab last read or wrote. @type {Map<string, string>} */
const revisions = new Map();
/** @type {Map<string, Kept>} */
const held = new Map();
/** @type {Map<string, Blob>} */
export const pictures = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const shelves = /** @type {const} */ (["summaries", "games", "pictures"]);

async function connect() {
  const opening = indexedDB.open("slide games");
  opening.onupgradeneeded = () => shelves.forEach((name) => opening.result.createObjectStore(name));
  const database = await outcome(opening);
  database.onversionchange = () => database.close(); // or a later release, in another tab, would wait for this one
  return database;
}

/** @type {Promise<IDBDatabase>|undefined} */
let connection;

/**
 * Does some work, which is stored whole or not at all. It may wait for nothing but its own requests.
 * @template T @param {(stores: Record<typeof shelves[number], IDBObjectStore>) => Promise<T>} work
 */
async function transact(work) {
  try {
    const transaction = (await (connection ??= connect())).transaction(shelves, "readwrite");
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [summaries, games, pictures] = shelves.map((name) => transaction.objectStore(name));
    const [result] = await Promise.all([work({ summaries, games, pictures }), ended]);
    return result;
  } catch (error) {
    connection = undefined; // phones drop the connection of a tab that sleeps
    throw error;
  }
}

/** Returns the summaries, the last used first. @returns {Promise<Summary[]>} */
export async function list() {
  const all = await transact(({ summaries }) => outcome(summaries.getAll())).catch(() => [...held.values()].map(({ summary }) => summary));
  return all.sort((a, b) => b.used - a.used);
}

/** Returns a game, if there is one, and makes it the last used. @param {string} id */
export async function load(id) {
  await transact(async (stores) => {
    const summary = await outcome(stores.summaries.get(id));
    if (!summary) return;
    stores.summaries.put({ ...summary, used: Date.now() }, id);
    if (summary.revision === revisions.get(id)) return;
    for (const name of summary.pictures) pictures.set(name, await outcome(stores.pictures.get(name)));
    held.set(id, { summary, ...(await outcome(stores.games.get(id))) });
    revisions.set(id, summary.revision);
  }).catch(() => undefined); // the next save will say so
  return held.get(id);
}

/** Stores a game and reports true, unless another tab has changed it since this one saw it. @param {Kept} kept */
export async function save(kept) {
  const { summary, entry, notes } = kept;
  const revision = newId();
  held.set(summary.id, kept);
  const ours = await transact(async (stores) => {
    const stored = await outcome(stores.summaries.get(summary.id));
    if (stored && stored.revision !== revisions.get(summary.id)) return false;
    stores.summaries.put({ ...summary, revision }, summary.id);
    stores.games.put({ entry, notes }, summary.id);
    for (const name of summary.pictures) {
      if (!(await outcome(stores.pictures.getKey(name)))) stores.pictures.put(pictures.get(name), name);
    }
    return true;
  });
  if (ours) revisions.set(summary.id, revision);
  return ours;
}

/** Forgets a game, and the pictures that no other uses. @param {string} id */
export function remove(id) {
  held.delete(id);
  revisions.delete(id);
  return transact(async (stores) => {
    stores.summaries.delete(id);
    stores.games.delete(id);
    const used = new Set((await outcome(stores.summaries.getAll())).flatMap((summary) => summary.pictures));
    for (const name of await outcome(stores.pictures.getAllKeys())) if (!used.has(name)) stores.pictures.delete(name);
  });
}
