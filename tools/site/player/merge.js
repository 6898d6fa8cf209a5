// Adding imported saves to those that are there, without losing either. docs/playing.md lists the files.

import { parse, stringify } from "smol-toml";

import { splitPath } from "./offered.js";

/** @typedef {Map<string, Uint8Array>} Contents by paths inside one program's folder */
/** @typedef {{name: string, score: number, run?: string}} Score */
/** @typedef {{version?: number, entries?: Score[]}} ScoreTable */
/** @typedef {{version?: number, "last-number"?: number, games?: {number: number, name?: string}[]}} GameList */

const SAVE = /^game-(\d+)-(.+)$/;
const GAME_LIST = "games.toml";

/**
 * Where an imported file belongs: in its data set's folder, in the program's, or nowhere.
 * @param {string} path
 * @param {Uint8Array} bytes
 * @param {number} spareNumber for a save whose name gives it no game
 */
export function placeOf(path, bytes, spareNumber) {
  const { folder, name } = splitPath(path);
  const parent = splitPath(folder).name;
  if (parent.startsWith("set-")) return `${parent}/${name}`;
  const table = /** @type {{version?: unknown, source?: {set?: {id?: unknown}}} | undefined} */ (decode(bytes));
  // A save on its own names its set.
  const id = table?.source?.set?.id;
  if (typeof id !== "string" || !/^[\w-]+$/.test(id)) {
    return typeof table?.version === "number" || name === "settings.toml" ? name : undefined;
  }
  return `set-${id}/${SAVE.test(name) ? name : `game-${spareNumber}-quick.toml`}`;
}

/**
 * @param {Contents} present
 * @param {Contents} imported
 * @returns {{changes: Contents, games: number, kept: string[]}} `kept` names the files that differ
 *   and cannot be joined, such as the settings
 */
export function merge(present, imported) {
  /** @type {Contents} */
  const changes = new Map();
  const kept = [];
  let games = 0;
  for (const folder of new Set([...imported.keys()].map((path) => splitPath(path).folder))) {
    const [ours, theirs] = [inFolder(present, folder), inFolder(imported, folder)];
    const added = addGames(ours, theirs);
    games += added.count;
    for (const [name, bytes] of theirs) {
      // A newer file under a spare name, such as `scores.2.toml`, would hide ours.
      const place = ours.has(name) ? name : ([...ours.keys()].find((it) => firstName(it) === firstName(name)) ?? name);
      const own = added.files.get(place) ?? ours.get(place);
      if (SAVE.test(name) || firstName(name) === GAME_LIST || isSame(own, bytes)) continue;
      const joined = own ? joinScores(own, bytes) : bytes;
      if (!joined) kept.push(name);
      else if (!isSame(own, joined)) added.files.set(place, joined);
    }
    for (const [name, bytes] of added.files) changes.set(folder ? `${folder}/${name}` : name, bytes);
  }
  return { changes, games, kept };
}

/** @param {string} name */
function firstName(name) {
  return name.replace(/\.\d+\.toml$/, ".toml");
}

/**
 * Each game that is not there already gets a number of its own, and goes to the end of the list.
 * @param {Contents} ours
 * @param {Contents} theirs
 */
function addGames(ours, theirs) {
  const ownList = /** @type {GameList | undefined} */ (
    ours.has(GAME_LIST) ? decode(ours.get(GAME_LIST)) : { version: 1 }
  );
  const theirList = /** @type {GameList | undefined} */ (decode(theirs.get(GAME_LIST)));
  const [ownGames, theirGames] = [gamesOf(ours), gamesOf(theirs)];
  const listed = asList(theirList?.games);
  const order = new Set([...listed.map((game) => game.number), ...theirGames.keys()]);
  const entries = [];
  /** @type {Contents} */
  const files = new Map();
  const first = Math.max(Number(ownList?.["last-number"]) || 0, ...ownGames.keys());
  let last = first;
  for (const number of order) {
    const saves = [...(theirGames.get(number) ?? [])];
    const isThere = [...ownGames.values()].some((own) => saves.every(([kind, bytes]) => isSame(own.get(kind), bytes)));
    if (saves.length === 0 || isThere) continue;
    last += 1;
    for (const [kind, bytes] of saves) files.set(`game-${last}-${kind}`, bytes);
    const entry = listed.find((game) => game.number === number);
    // A name that only gives the number follows the number.
    const name = entry?.name === undefined || entry.name === `Game ${number}` ? `Game ${last}` : entry.name;
    entries.push({ ...entry, name, number: last });
  }
  // A list that cannot be read is left alone. The game finds the saves without it.
  if (last > first && ownList && (ownList.version ?? 1) === 1) {
    files.set(GAME_LIST, encode({ ...ownList, "last-number": last, games: [...asList(ownList.games), ...entries] }));
  }
  return { files, count: last - first };
}

/**
 * By number, and then by the rest of each file's name.
 * @param {Contents} files
 */
function gamesOf(files) {
  /** @type {Map<number, Contents>} */
  const games = new Map();
  for (const [name, bytes] of files) {
    const [, number, kind] = SAVE.exec(name) ?? [];
    if (kind) games.set(Number(number), (games.get(Number(number)) ?? new Map()).set(kind, bytes));
  }
  return games;
}

/**
 * Nothing, unless both are tables of high scores. A run has one row, with its best score.
 * @param {Uint8Array} own
 * @param {Uint8Array} other
 */
function joinScores(own, other) {
  const [ours, theirs] = /** @type {(ScoreTable | undefined)[]} */ ([decode(own), decode(other)]);
  if (!Array.isArray(ours?.entries) || !Array.isArray(theirs?.entries) || ours.version !== theirs.version) return;
  const isRow = (/** @type {Score} */ row) => typeof row.name === "string" && row.score >>> 0 === row.score;
  const rows = ours.entries;
  /** @type {(a: Score, b: Score) => boolean} */
  const covers = (a, b) => (a.run ? a.run === b.run && a.score >= b.score : a.name === b.name && a.score === b.score);
  const added = theirs.entries.filter((row) => isRow(row) && !rows.some((own) => covers(own, row)));
  if (added.length === 0) return own;
  const remaining = rows.filter((own) => !added.some((row) => covers(row, own)));
  return encode({ ...ours, entries: [...remaining, ...added].sort((a, b) => b.score - a.score) });
}

/**
 * @param {Contents} files
 * @param {string} wanted
 * @returns {Contents}
 */
function inFolder(files, wanted) {
  const inside = [...files].filter(([path]) => splitPath(path).folder === wanted);
  return new Map(inside.map(([path, bytes]) => [splitPath(path).name, bytes]));
}

/**
 * @template T
 * @param {T[] | undefined} value which a damaged file may make anything
 */
function asList(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * @param {Uint8Array | undefined} own
 * @param {Uint8Array} other
 */
function isSame(own, other) {
  return own?.length === other.length && own.every((byte, index) => byte === other[index]);
}

/** @param {Uint8Array | undefined} bytes */
function decode(bytes) {
  try {
    return bytes && parse(new TextDecoder().decode(bytes), { integersAsBigInt: "asNeeded" });
  } catch {
    return undefined;
  }
}

/** @param {object} table */
function encode(table) {
  return new TextEncoder().encode(stringify(table));
}
