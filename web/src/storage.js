// The player's files in localStorage, a character for each byte.

const PREFIX = "boo/";

let hasAskedToPersist = false;

/** Otherwise a browser that is short of room may clear it all. Firefox asks the player. */
function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Where storage is refused there is simply nothing stored; the refusal is told when saving.
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function readStored(name) {
  try {
    const text = localStorage.getItem(PREFIX + name);
    return text === null ? undefined : Uint8Array.from(text, (character) => character.charCodeAt(0));
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function writeStored(name, bytes) {
  try {
    localStorage.setItem(PREFIX + name, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(isFull ? "this browser's storage is full" : "this browser refuses to store anything", {
      cause: error,
    });
  }
  // Not before there is something earned to keep.
  if (name === "scores.json") askToPersist();
}

/** @param {string} name */
export function removeStored(name) {
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Where storage is refused, there is nothing to remove.
  }
}
