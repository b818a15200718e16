// What the game asks of the page. src/platform/web/page.rs declares the other side.
// Whatever comes from the game or the address is shown with textContent, and so stays text.

import { elements } from "./elements.js";
import { showRoomInAddress } from "./room.js";

export { keepTicket, keptTicket } from "./room.js";
export { playSound } from "./speaker.js";
export { readStored, removeStored, writeStored } from "./storage.js";

const WARNING_MS = 15_000;

/** @type {number[] | undefined} */
let measured;
/** @type {string[]} */
let shownFacts = [];
let hasStopped = false;

export function canvas() {
  return elements.canvas;
}

export function forgetMetrics() {
  measured = undefined;
}

/** Measuring makes the browser lay the page out, so it is not done every frame. */
export function metrics() {
  if (measured?.[2] !== devicePixelRatio) {
    const all = elements.canvas.getBoundingClientRect();
    const safe = elements.safeArea.getBoundingClientRect();
    const insets = [
      safe.left - all.left,
      safe.top - all.top,
      all.right - safe.right,
      all.bottom - safe.bottom,
    ];
    const inPixels = (/** @type {number} */ css) => Math.round(css * devicePixelRatio);
    measured = [inPixels(all.width), inPixels(all.height), devicePixelRatio, ...insets.map(inPixels)];
  }
  return new Float32Array(measured);
}

export function parameters() {
  return [...new URLSearchParams(location.search)].flat();
}

export function isTouchFirst() {
  return matchMedia("(pointer: coarse)").matches;
}

/** A browser lets sound start only during a key press or a tap. */
export function allowsSound() {
  return navigator.userActivation?.isActive ?? ["keydown", "pointerup"].includes(window.event?.type ?? "");
}

/** @param {string[]} namesAndValues */
export function showFacts(namesAndValues) {
  if (hasStopped) return;
  const names = namesAndValues.filter((_, index) => index % 2 === 0);
  for (const name of shownFacts.filter((name) => !names.includes(name))) delete document.body.dataset[name];
  names.forEach((name, index) => {
    const value = namesAndValues[2 * index + 1];
    if (document.body.dataset[name] !== value) document.body.dataset[name] = value;
  });
  shownFacts = names;
  showRoomInAddress(document.body.dataset.link ?? "");
  elements.stressButtons.hidden = !names.includes("buttons");
  if (!names.includes("boos")) elements.report.hidden = true;
}

/** @param {string} backend */
export function showBackend(backend) {
  document.body.dataset.backend = backend;
}

/**
 * Only a real text field makes a phone show its keyboard.
 * @param {string | undefined} text
 * @param {string} label
 */
export function showTextField(text, label) {
  const wasShown = !elements.nameForm.hidden;
  if (text === undefined) {
    if (wasShown) elements.canvas.focus();
    elements.nameForm.hidden = true;
    return;
  }
  elements.nameForm.hidden = false;
  elements.name.ariaLabel = label;
  // Setting the value would end what an input method is composing.
  const isComposing = wasShown && elements.name.hasAttribute("data-composing");
  if (elements.name.value !== text && !isComposing) elements.name.value = text;
  if (!wasShown) {
    elements.name.focus();
    elements.name.select();
  }
}

/**
 * @param {string} json
 * @param {boolean} opens Otherwise it only brings an open report up to date.
 */
export function showReport(json, opens) {
  elements.reportJson.textContent = json;
  if (opens) elements.report.hidden = false;
}

/** @param {string} message */
export function warn(message) {
  const warning = document.createElement("p");
  warning.textContent = message;
  warning.addEventListener("click", () => warning.remove());
  setTimeout(() => warning.remove(), WARNING_MS);
  elements.warnings.append(warning);
}

/**
 * @param {string} message
 * @param {string} detail
 */
export function stop(message, detail) {
  hasStopped = true;
  document.body.dataset.screen = "unsupported";
  elements.progress.hidden = true;
  elements.reload.hidden = false;
  elements.message.textContent = message;
  elements.detail.textContent = detail;
}

/** @param {string} detail */
export function showUnsupported(detail) {
  // Some browsers offer WebGPU, and then refuse or lose the device. A canvas cannot change its
  // kind of context, so falling back takes a new page.
  const address = new URL(location.href);
  if ("gpu" in navigator && !address.searchParams.has("backend")) {
    address.searchParams.set("backend", "webgl2");
    location.replace(address);
    return;
  }
  if (address.searchParams.get("backend") === "webgpu") {
    stop("WebGPU does not work in this browser. Take backend=webgpu out of the address to try WebGL2.", "");
    return;
  }
  stop(
    "Boo needs WebGPU or WebGL2, and this browser offers neither. Switch on hardware acceleration " +
      "in its settings, or open this page in a current Chrome, Edge, Firefox or Safari.",
    document.body.dataset.backend ? detail : "",
  );
}

/** @param {string} detail */
export function showCrash(detail) {
  console.error(detail);
  stop("Boo has stopped. Your scores are safe; reload the page to play on.", detail);
}

/** @param {boolean} isOn */
export function setFullscreen(isOn) {
  if (isOn === (document.fullscreenElement !== null)) return;
  const change = isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  // A refusal is told like a change, so that the game's option shows what is true.
  Promise.resolve(change ?? Promise.reject()).catch(() =>
    document.dispatchEvent(new Event("fullscreenchange")),
  );
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer> | string} contents
 */
export function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {boolean} wantsFolder */
export function pickFiles(wantsFolder) {
  elements.files.webkitdirectory = wantsFolder;
  elements.files.click();
}

/** `boo serve` fills this tag in. A static host leaves it empty. */
export function ownServer() {
  const place = document.querySelector('meta[name="boo-server"]')?.getAttribute("content");
  return place ? new URL(place, location.href).href : undefined;
}

/**
 * Over plain HTTP a page has no clipboard, so the player gets the text to copy by hand.
 * @param {string} text
 */
export function copy(text) {
  Promise.resolve(navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => warn("The link is copied."),
    () => prompt("Copy this link:", text),
  );
}

/** @param {string} query */
export function copyLink(query) {
  copy(new URL(`?${query}`, location.href).href);
}
