// Downloads the game, with a loading bar, and starts it.

import startGame from "./boo.js";
import { elements } from "./elements.js";
import { connectEvents } from "./events.js";
import * as page from "./page.js";

/** @returns {Promise<ArrayBuffer>} */
async function downloadGame() {
  const response = await fetch(new URL("boo_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    elements.progress.value += part.value.length;
  }
  const bytes = await new Blob(parts).arrayBuffer();
  if (bytes.byteLength !== elements.progress.max)
    throw new Error("the download is not the size that it should be");
  return bytes;
}

/** A failed download is left to index.html, which can speak without any other file. */
export async function start() {
  const bytes = await downloadGame();
  let module;
  try {
    module = await WebAssembly.compile(bytes);
  } catch (error) {
    page.stop(
      "This browser cannot run Boo, which needs WebAssembly with SIMD. Open it in a current Chrome, Edge, Firefox or Safari.",
      String(error),
    );
    return;
  }
  Object.assign(globalThis, { booPage: page });
  await startGame({ module_or_path: module }).catch((error) => page.showCrash(String(error)));
  connectEvents();
  elements.canvas.focus();

  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Over plain HTTP, or where storage is refused, the game simply needs the network.
  }
}
