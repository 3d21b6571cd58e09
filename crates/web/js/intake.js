// Turns pastes, drops and chosen files into Blobs, so that a large input never crosses into the
// view's memory. wasm-bindgen copies this file, so it imports nothing.

/** @typedef {{ name?: string, blob: Blob }} Given A paste has no name. */

const USEFUL_IN_A_FOLDER = /\.(tf|tofu|json|txt|log)$|^\.terraform\.lock\.hcl$/i;
const SKIPPED_FOLDER = /^\.|^node_modules$/;
const CHARACTERS_PER_TASK = 1_000_000;

/**
 * What a paste or a drop holds.
 *
 * @param {ClipboardEvent | DragEvent} event
 * @returns {Promise<Given[]>}
 */
export async function transferred(event) {
  const transfer = dataOf(event);
  if (!transfer) return [];
  // The browser empties the transfer at the first `await`.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  if (dropped.length === 0) {
    const text = transferredText(event);
    return text ? [{ blob: await encoded(text) }] : [];
  }
  const found = dropped.map(async ({ entry, file }) => {
    if (!entry?.isDirectory) return file ? [await snapshot(file.name, file)] : [];
    // A lone folder is the root that patches apply in.
    const prefix = dropped.length === 1 ? "" : `${entry.name}/`;
    return walk(/** @type {FileSystemDirectoryEntry} */ (entry), prefix);
  });
  return (await Promise.all(found)).flat();
}

/**
 * Whether a paste or a drop can go into the box as ordinary text.
 *
 * @param {ClipboardEvent | DragEvent} event
 * @param {number} limit In characters.
 */
export function fitsInBox(event, limit) {
  return !dataOf(event)?.types.includes("Files") && transferredText(event).length <= limit;
}

/**
 * The files of a file or folder chooser.
 *
 * @param {Event} event Its `change`.
 * @returns {Promise<Given[]>}
 */
export function chosen(event) {
  const chooser = /** @type {HTMLInputElement} */ (event.target);
  const files = [...(chooser.files ?? [])];
  // Otherwise choosing the same file again is no change.
  chooser.value = "";
  const wanted = files.flatMap((file) => {
    if (!file.webkitRelativePath) return [snapshot(file.name, file)];
    const folders = file.webkitRelativePath.split("/").slice(1, -1);
    const useful = USEFUL_IN_A_FOLDER.test(file.name) && !folders.some((name) => SKIPPED_FOLDER.test(name));
    return useful ? [snapshot([...folders, file.name].join("/"), file)] : [];
  });
  return Promise.all(wanted);
}

/** @param {string} text */
export function blobOf(text) {
  return new Blob([text]);
}

/**
 * Unlike `Blob.text`, a FileReader honours the byte-order mark of PowerShell's UTF-16.
 *
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function textOf(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob);
  });
}

/** @type {WeakMap<Event, string>} */
const texts = new WeakMap();

/**
 * Read once, since the browser copies the whole clipboard each time.
 *
 * @param {ClipboardEvent | DragEvent} event
 */
function transferredText(event) {
  const text = texts.get(event) ?? dataOf(event)?.getData("text/plain") ?? "";
  texts.set(event, text);
  return text;
}

/** @param {ClipboardEvent | DragEvent} event */
function dataOf(event) {
  return "clipboardData" in event ? event.clipboardData : event.dataTransfer;
}

/**
 * Encodes a paste a piece at a time, so that a large one leaves the page responsive.
 *
 * @param {string} text
 */
async function encoded(text) {
  const pieces = [];
  for (let start = 0; start < text.length; ) {
    if (start > 0) await new Promise((resolve) => setTimeout(resolve));
    const last = start + CHARACTERS_PER_TASK - 1;
    const splitsPair = (text.codePointAt(last) ?? 0) > 0xffff;
    const end = last + (splitsPair ? 2 : 1);
    pieces.push(new Blob([text.slice(start, end)]));
    start = end;
  }
  return new Blob(pieces);
}

/**
 * Copies a file, because a `File` can no longer be read once a new plan overwrites it.
 *
 * @param {string} name
 * @param {File} file
 * @returns {Promise<Given>}
 */
async function snapshot(name, file) {
  return { name, blob: await new Response(file.stream()).blob() };
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @param {string} prefix
 * @returns {Promise<Given[]>}
 */
async function walk(folder, prefix) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    entries.push(...batch);
  }
  entries.sort((a, b) => a.name.localeCompare(b.name));
  const found = entries.map(async (entry) => {
    const name = prefix + entry.name;
    if (entry.isDirectory) {
      const inner = /** @type {FileSystemDirectoryEntry} */ (entry);
      return SKIPPED_FOLDER.test(entry.name) ? [] : walk(inner, `${name}/`);
    }
    if (!USEFUL_IN_A_FOLDER.test(entry.name)) return [];
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [await snapshot(name, await new Promise((resolve, reject) => file.file(resolve, reject)))];
  });
  return (await Promise.all(found)).flat();
}
