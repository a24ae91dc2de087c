// A student's files. They stay in the browser, each under its own key, and the server never has them.
// Nothing here replaces a text that this tab has not seen.

const PREFIX = "ppc.work.";
const CURRENT = "ppc.current";
const LINK_KEY = "work";

/**
 * What this tab last read or wrote under each key.
 * @type {Map<string, string | null>}
 */
const seen = new Map();

/**
 * A browser may refuse storage altogether.
 * @template T @param {() => T} use @returns {T | undefined}
 */
function tryStorage(use) {
  try {
    return use();
  } catch (error) {
    return undefined;
  }
}

/** @param {string} id @returns {Work | undefined} */
function peek(id) {
  const work = tryStorage(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? "null"));
  return work?.version === 1 ? work : undefined;
}

/** @param {string} id @returns {Work | undefined} */
export function load(id) {
  seen.set(id, tryStorage(() => localStorage.getItem(PREFIX + id)) ?? null);
  return peek(id);
}

/**
 * The latest first.
 * @returns {Work[]}
 */
export function list() {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).flatMap((key) => peek(key.slice(PREFIX.length)) ?? []).sort((a, b) => b.saved - a.saved);
}

/**
 * Gives it an identifier and a name that no other file has.
 * @param {Draft} draft @returns {Work}
 */
export function create({ name, source, input = "", exercise = "" }) {
  const names = new Set(list().map((work) => work.name));
  let unique = name;
  for (let number = 2; names.has(unique); number++) unique = name.replace(/(_\d+)?(\.[^.]*)?$/, `_${number}$2`);
  return { version: 1, id: crypto.getRandomValues(new Uint32Array(2)).join("-"), name: unique, source, input, exercise, saved: 0 };
}

/**
 * The file that has this text already, or else a new one.
 * @param {Draft} draft @returns {Work}
 */
export function findOrCreate(draft) {
  const same = list().find(({ source, input, exercise }) => source === draft.source && input === (draft.input ?? "") && exercise === (draft.exercise ?? ""));
  return (same && load(same.id)) ?? create(draft);
}

/**
 * Whether another tab has written it since this one did.
 * @param {Work} work @returns {boolean}
 */
export function isOutdated({ id }) {
  const stored = tryStorage(() => localStorage.getItem(PREFIX + id)) ?? null;
  return stored !== null && stored !== seen.get(id);
}

/** @param {Work} work @returns {boolean} whether the browser took it */
export function store(work) {
  const text = JSON.stringify({ ...work, saved: Date.now() });
  return tryStorage(() => {
    localStorage.setItem(PREFIX + work.id, text);
    seen.set(work.id, text);
    for (const storage of [localStorage, sessionStorage]) storage.setItem(CURRENT, work.id);
    return true;
  }) ?? false;
}

/** @param {Work} work */
export function remove({ id }) {
  localStorage.removeItem(PREFIX + id);
}

/**
 * This tab's file, or else the latest tab's.
 * @returns {Work | undefined}
 */
export function current() {
  return load(tryStorage(() => sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT)) ?? "");
}

/** @param {BlobPart} bytes @param {TransformStream} stream @returns {Promise<Uint8Array>} */
async function transform(bytes, stream) {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

/**
 * The file goes after the '#', which a browser does not send to the server.
 * @param {Work} work @returns {Promise<string>}
 */
export async function linkTo({ name, source, input, exercise }) {
  const bytes = await transform(JSON.stringify({ version: 1, name, source, input, exercise }), new CompressionStream("deflate"));
  const fields = new URLSearchParams(location.hash.slice(1));
  fields.set(LINK_KEY, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replace(/[+/=]/g, (sign) => ({ "+": "-", "/": "_" })[sign] ?? ""));
  return `${location.origin}${location.pathname}#${fields}`;
}

/**
 * Throws if the link is damaged.
 * @param {string} hash @returns {Promise<Draft | undefined>}
 */
export async function fromLink(hash) {
  const code = new URLSearchParams(hash.slice(1)).get(LINK_KEY);
  if (code === null) return undefined;
  const bytes = Uint8Array.from(atob(code.replace(/-/g, "+").replace(/_/g, "/")), (character) => character.charCodeAt(0));
  const { name, source, input, exercise } = JSON.parse(new TextDecoder().decode(await transform(bytes, new DecompressionStream("deflate"))));
  return { name: String(name), source: String(source), input: String(input), exercise: String(exercise) };
}
