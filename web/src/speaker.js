// Plays the game's samples, a short buffer after another.

const BUFFER_FRAMES = 2048;
// One buffer plays while the next waits.
const AHEAD_FRAMES = 1.5 * BUFFER_FRAMES;
// A browser needs this much notice to start a buffer on time.
const NOTICE_FRAMES = 512;

/**
 * @param {number} sampleRate
 * @param {(frames: number) => Float32Array<ArrayBuffer>} mix All the left samples, then all the right.
 */
export function playSound(sampleRate, mix) {
  const context = new AudioContext({ sampleRate });
  let nextFrame = 0;

  function topUp() {
    const now = Math.round(context.currentTime * sampleRate);
    // After a stall, buffers whose time has passed would all start at once.
    if (nextFrame <= now) nextFrame = now + NOTICE_FRAMES;
    for (; nextFrame < now + AHEAD_FRAMES; nextFrame += BUFFER_FRAMES) {
      const samples = mix(BUFFER_FRAMES);
      const buffer = context.createBuffer(2, BUFFER_FRAMES, sampleRate);
      buffer.copyToChannel(samples.subarray(0, BUFFER_FRAMES), 0);
      buffer.copyToChannel(samples.subarray(BUFFER_FRAMES), 1);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.addEventListener("ended", topUp);
      source.start(nextFrame / sampleRate);
    }
  }

  // iOS stops the sound for a call or another app, and may let it go on only at a touch.
  const resume = () => context.state === "running" || context.resume().catch(() => {});
  for (const type of ["keydown", "pointerup", "touchend", "focus", "visibilitychange"]) {
    addEventListener(type, resume, { capture: true });
  }
  resume();
  topUp();
}
