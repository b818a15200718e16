// What the web peers share: the address, the swarm and the end of a run, as in tools/peers/common.

export const [WIDTH, HEIGHT] = [1280, 720];
export const [SPRITE_WIDTH, SPRITE_HEIGHT] = [28, 24];
export const SHEET = "/sprite.png";
/** As many as the game drops. */
const WARM_UP_FRAMES = 5;

const parameters = new URLSearchParams(location.search);
export const boos = Number(parameters.get("stress"));
export const backend = parameters.get("backend");

/**
 * The native peers' swarm, as x and y by turns. A position is a fraction of the field in 16 bits, so
 * that overflow does the wrapping, and a velocity is what a frame adds to it.
 */
export function swarm() {
  const [positions, velocities] = [new Uint16Array(2 * boos), new Int8Array(2 * boos)];
  for (let index = 0; index < boos; index++) {
    const bits = Number(scramble(index) & 0xffff_ffff_ffffn);
    positions.set([bits, bits / 2 ** 16], 2 * index);
    velocities.set([bits / 2 ** 32, bits / 2 ** 40], 2 * index);
  }
  return { positions, velocities };
}

/**
 * SplitMix64's output for the given step.
 * @param {number} step
 */
function scramble(step) {
  let z = BigInt.asUintN(64, BigInt(step + 1) * 0x9e37_79b9_7f4a_7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58_476d_1ce4_e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d0_49bb_1331_11ebn);
  return z ^ (z >> 31n);
}

/** Resolves once the engine's own loop has drawn the frames asked for. */
export async function allFrames() {
  const frames = WARM_UP_FRAMES + Number(parameters.get("frames"));
  for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
}

/**
 * Puts the report where the game's page puts its own.
 * @param {{ boos: number, version: string }} report
 */
export function showReport(report) {
  const element = document.createElement("pre");
  document.body.append(Object.assign(element, { id: "report-json", textContent: JSON.stringify(report) }));
}
