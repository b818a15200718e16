// The page's elements, by name.

/**
 * @template {HTMLElement} Element
 * @param {string} id
 * @param {new () => Element} kind
 * @returns {Element}
 */
function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

export const elements = {
  canvas: find("game", HTMLCanvasElement),
  safeArea: find("safe-area", HTMLElement),
  progress: find("progress", HTMLProgressElement),
  message: find("message", HTMLElement),
  detail: find("detail", HTMLElement),
  reload: find("reload", HTMLButtonElement),
  fullscreen: find("fullscreen", HTMLButtonElement),
  warnings: find("warnings", HTMLElement),
  nameForm: find("name-form", HTMLFormElement),
  name: find("name", HTMLInputElement),
  nameCancel: find("name-cancel", HTMLButtonElement),
  stressButtons: find("stress-buttons", HTMLElement),
  report: find("report", HTMLElement),
  reportJson: find("report-json", HTMLElement),
  reportDownload: find("report-download", HTMLButtonElement),
  reportClose: find("report-close", HTMLButtonElement),
  files: find("files", HTMLInputElement),
};
