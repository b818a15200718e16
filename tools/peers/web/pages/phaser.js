// Phaser's SpriteGPULayer, filled once. Its shader moves the sprites, so nothing can steer them.

import Phaser from "phaser";
import * as common from "./common.js";

const { WIDTH, HEIGHT, SPRITE_WIDTH, SPRITE_HEIGHT } = common;

/**
 * One axis of a boo's drift at 60 frames a second, as a tween that crosses the field over and over.
 * @param {number} position
 * @param {number} velocity
 * @param {number} length
 */
function drift(position, velocity, length) {
  const share = position / 2 ** 16;
  if (velocity === 0) return share * length;
  const duration = ((2 ** 16 / Math.abs(velocity)) * 1000) / 60;
  const [base, amplitude, done] = velocity > 0 ? [0, length, share] : [length, -length, 1 - share];
  return { base, amplitude, duration, delay: -done * duration, ease: "Linear", yoyo: false };
}

class Swarm extends Phaser.Scene {
  preload() {
    this.load.spritesheet("boo", common.SHEET, { frameWidth: SPRITE_WIDTH, frameHeight: SPRITE_HEIGHT });
  }

  async create() {
    const layer = this.add.spriteGPULayer("boo", common.boos);
    const { positions, velocities } = common.swarm();
    const frame = this.textures.getFrame("boo", 0);
    for (let index = 0; index < 2 * common.boos; index += 2) {
      const x = drift(positions[index], velocities[index], WIDTH);
      const y = drift(positions[index + 1], velocities[index + 1], HEIGHT);
      layer.addMember({ x, y, frame });
    }
    await common.allFrames();
    this.game.loop.stop();
    common.showReport({ boos: layer.memberCount, version: `Phaser ${Phaser.VERSION}` });
  }
}

// By itself Phaser asks for WebGL 1, which has no fence for pace.js to wait on.
const canvas = document.body.appendChild(document.createElement("canvas"));
const context = canvas.getContext("webgl2", { alpha: false, antialias: false, stencil: true });
new Phaser.Game({
  type: Phaser.WEBGL,
  canvas,
  // Phaser's types allow only a 2D context here.
  context: /** @type {any} */ (context),
  width: WIDTH,
  height: HEIGHT,
  pixelArt: true,
  banner: false,
  audio: { noAudio: true },
  scene: Swarm,
});
