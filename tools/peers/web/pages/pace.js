// Injected into every page, the game's too. It holds each animation frame until the GPU has finished
// the last, so that no page is timed while it queues behind the GPU, and it times the callbacks.

(() => {
  // The compositor still has to show the finished frame, and a software one competes for the cores.
  const SETTLE_MS = 100;

  /** What run.js reads. */
  const paced = { adapter: "", backend: "", frameMs: /** @type {number[]} */ ([]) };
  Object.assign(globalThis, { paced });

  /** @param {number} ms */
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /**
   * Engines try out a device before they make the real one, so the latest counts.
   * @type {() => Promise<unknown>}
   */
  let gpuFinished = async () => {};

  if (globalThis.GPUAdapter) {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      paced.adapter = this.info.description || `${this.info.vendor} ${this.info.architecture}`;
      paced.backend = "webgpu";
      gpuFinished = () => device.queue.onSubmittedWorkDone();
      return device;
    };
  }

  const { getContext } = HTMLCanvasElement.prototype;
  /** @type {(this: HTMLCanvasElement, kind: string, options?: unknown) => any} */
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const gl = getContext.call(this, kind, options);
    if (gl instanceof WebGL2RenderingContext) {
      const names = gl.getExtension("WEBGL_debug_renderer_info");
      paced.adapter = gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
      paced.backend = "webgl2";
      // Chromium's gl.finish() only flushes.
      gpuFinished = async () => {
        const fence = /** @type {WebGLSync} */ (gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
        gl.flush();
        while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await sleep(10);
        gl.deleteSync(fence);
      };
    }
    return gl;
  };

  // A draw call costs the page next to nothing. A software adapter then spends seconds on it, in the
  // page's own caches, and too few frames run for the browser to optimise the page's code.
  if (new URLSearchParams(location.search).has("drop-draws")) {
    const none = () => {};
    Object.assign(globalThis.GPURenderPassEncoder?.prototype ?? {}, { draw: none, drawIndexed: none });
    for (const name of ["drawArrays", "drawElements"]) {
      Object.assign(WebGL2RenderingContext.prototype, { [name]: none, [`${name}Instanced`]: none });
    }
  }

  const requestRealFrame = requestAnimationFrame.bind(window);
  /** @type {Map<number, FrameRequestCallback>} */
  const waiting = new Map();
  let lastId = 0;

  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => void waiting.delete(id);

  /** @param {number} time */
  function runFrame(time) {
    const due = [...waiting.keys()];
    const start = performance.now();
    for (const id of due) {
      const callback = waiting.get(id);
      waiting.delete(id);
      callback?.(time);
    }
    if (due.length > 0) paced.frameMs.push(performance.now() - start);
    // The sleep comes first because the browser's own work on the canvas follows this callback.
    sleep(0)
      .then(() => gpuFinished())
      .then(() => sleep(SETTLE_MS))
      .then(() => requestRealFrame(runFrame));
  }
  requestRealFrame(runFrame);
})();
