// What the page tells the game, and the browser's habits that it holds back.

import * as game from "./boo.js";
import { elements } from "./elements.js";
import { openDropped, openPicked } from "./files.js";
import * as page from "./page.js";

// These would scroll, go back, open a search or submit the text field that they open.
// F5, Tab and all shortcuts are left alone.
const KEPT_KEYS = /^(Space|.*Enter|Arrow.*|Page.*|Home|End|Backspace|Slash|Quote)$/;

function holdBackHabits() {
  elements.canvas.addEventListener("keydown", (event) => {
    const isClaimed = document.body.dataset.claimed?.split(" ").includes(event.key);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isClaimed || (KEPT_KEYS.test(event.code) && !isShortcut)) event.preventDefault();
  });
  // After Tab or a click has taken the focus elsewhere, any key of the game's brings it back.
  addEventListener("keydown", (event) => {
    const isForButton = event.target instanceof HTMLButtonElement && ["Enter", "Space"].includes(event.code);
    const isElsewhere = event.target !== elements.canvas && event.target !== elements.name;
    if (
      isElsewhere &&
      !isForButton &&
      !/^(Tab|Shift|Control|Alt|Meta)/.test(event.code) &&
      !event.ctrlKey &&
      !event.metaKey
    ) {
      elements.canvas.focus();
      elements.canvas.dispatchEvent(new KeyboardEvent("keydown", { code: event.code, key: event.key }));
    }
  });
  // The browser goes fullscreen on F11 by itself.
  addEventListener("keydown", (event) => event.code === "F11" && event.stopPropagation(), { capture: true });
  elements.canvas.addEventListener("pointerdown", () => elements.nameForm.hidden && elements.canvas.focus());
  // Safari zooms and selects on these whatever the style says.
  for (const type of ["contextmenu", "gesturestart", "touchstart", "touchend", "dblclick"]) {
    elements.canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }
  // A click on a button must not take the keys away from the game.
  for (const holder of [elements.fullscreen, elements.stressButtons, elements.warnings]) {
    holder.addEventListener("mousedown", (event) => event.preventDefault());
  }
}

function watchWindow() {
  const remeasure = () => {
    page.forgetMetrics();
    game.redraw();
  };
  const observer = new ResizeObserver(remeasure);
  observer.observe(elements.canvas);
  observer.observe(elements.safeArea);
  addEventListener("resize", remeasure);
  screen.orientation?.addEventListener("change", remeasure);

  document.addEventListener("visibilitychange", () =>
    game.setFocus(document.visibilityState === "visible" && !document.hidden),
  );
  addEventListener("pagehide", () => game.setFocus(false));
  addEventListener("blur", () => game.setFocus(false));
  addEventListener("focus", () => game.setFocus(true));
  addEventListener("storage", () => game.savedElsewhere());
  document.addEventListener("fullscreenchange", () =>
    game.fullscreenChanged(document.fullscreenElement !== null),
  );

  elements.canvas.addEventListener("webglcontextlost", (event) => {
    // This asks the browser for a new context.
    event.preventDefault();
    game.contextChanged(false);
  });
  elements.canvas.addEventListener("webglcontextrestored", () => game.contextChanged(true));
}

function wireControls() {
  elements.fullscreen.hidden = !document.fullscreenEnabled;
  elements.fullscreen.addEventListener("click", () =>
    page.setFullscreen(document.fullscreenElement === null),
  );

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openDropped(event.dataTransfer);
  });
  elements.files.addEventListener("change", async () => {
    await openPicked(elements.files.files);
    elements.files.value = "";
  });

  for (const button of elements.stressButtons.querySelectorAll("button")) {
    button.addEventListener("click", () => game.tapKey(button.dataset.key ?? ""));
  }
  elements.reportDownload.addEventListener("click", () =>
    page.download("boo-stress.json", elements.reportJson.textContent),
  );
  elements.reportClose.addEventListener("click", () => {
    elements.report.hidden = true;
    elements.canvas.focus();
  });
}

/** The page's own text field, which brings a phone's keyboard, pasting and input methods. */
function wireTextField() {
  const { name, nameForm, nameCancel, canvas } = elements;
  name.addEventListener("input", () => game.editText(name.value));
  name.addEventListener("compositionstart", () => name.toggleAttribute("data-composing", true));
  name.addEventListener("compositionend", () => {
    name.toggleAttribute("data-composing", false);
    game.editText(name.value);
  });
  // The canvas has lost the focus to it, but the game has not.
  name.addEventListener("focus", () => game.setFocus(true));
  name.addEventListener("keydown", (event) => {
    const isForGrid = !page.isTouchFirst() && /^(Arrow|Enter)/.test(event.key);
    if (event.isComposing || !(isForGrid || event.key === "Escape")) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) game.tapKey(event.key);
  });
  nameForm.addEventListener("submit", (event) => {
    event.preventDefault();
    // The one key that means "done" wherever the grid of letters has its cursor.
    game.tapKey("PadStart");
  });
  nameCancel.addEventListener("click", () => game.tapKey("Escape"));
  canvas.addEventListener("click", () => nameForm.hidden || page.isTouchFirst() || name.focus());
}

export function connectEvents() {
  holdBackHabits();
  watchWindow();
  wireControls();
  wireTextField();
}
