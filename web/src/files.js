// Reads what is dropped or picked, folders included, and gives it to the game as one.

import * as game from "./boo.js";
import { elements } from "./elements.js";

/** A folder may hold very many files that are no use, and the game never sees those to count them. */
const MOST_ENTRIES = 100000;

/** @typedef {[path: string, read: () => Promise<File>]} Found */

/** @param {AsyncIterable<Found> | Found[]} found */
async function open(found) {
  const files = new game.Files();
  for await (const [path, read] of found) {
    if (!game.Files.isWorthReading(path)) continue;
    const bytes = await read()
      .then((file) => file.slice(0, game.largestFile() + 1).arrayBuffer())
      .catch(() => undefined);
    if (!files.add(path, bytes && new Uint8Array(bytes))) break;
  }
  files.open();
  elements.canvas.focus();
}

/**
 * From the top down.
 * @param {FileSystemEntry[]} entries
 * @returns {AsyncGenerator<Found>}
 */
async function* walk(entries) {
  for (const entry of entries) {
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      yield [entry.fullPath.slice(1), () => new Promise((resolve, reject) => file.file(resolve, reject))];
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    while (entries.length < MOST_ENTRIES) {
      /** @type {FileSystemEntry[]} */
      const more = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
      if (more.length === 0) break;
      entries.push(...more);
    }
  }
}

/** @param {FileList | null} files */
export async function openPicked(files) {
  if (files?.length)
    await open([...files].map((file) => [file.webkitRelativePath || file.name, async () => file]));
}

/** @param {DataTransfer | null} dropped */
export async function openDropped(dropped) {
  const entries = [...(dropped?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  await (entries.some((entry) => entry.isDirectory)
    ? open(walk(entries))
    : openPicked(dropped?.files ?? null));
}
