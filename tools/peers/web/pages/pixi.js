// PixiJS's ParticleContainer, with only the positions sent each frame.

import { Application, Assets, Particle, ParticleContainer, Rectangle, Texture, VERSION } from "pixi.js";
import * as common from "./common.js";

const { WIDTH, HEIGHT, SPRITE_WIDTH, SPRITE_HEIGHT } = common;

const app = new Application();
await app.init({
  width: WIDTH,
  height: HEIGHT,
  preference: common.backend === "webgpu" ? "webgpu" : "webgl",
  antialias: false,
});
document.body.append(app.canvas);

const { source } = await Assets.load({ src: common.SHEET, data: { scaleMode: "nearest" } });
const texture = new Texture({ source, frame: new Rectangle(0, 0, SPRITE_WIDTH, SPRITE_HEIGHT) });
const container = new ParticleContainer({
  texture,
  dynamicProperties: { position: true, vertex: false, rotation: false, uvs: false, color: false },
});
for (let index = 0; index < common.boos; index++) {
  container.addParticle(new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
}
app.stage.addChild(container);

/**
 * @param {import("pixi.js").IParticle[]} particles
 * @param {ReturnType<typeof common.swarm>} swarm
 */
function drift(particles, { positions, velocities }) {
  for (let index = 0; index < particles.length; index++) {
    const particle = particles[index];
    const x = (positions[2 * index] += velocities[2 * index]) & 0xffff;
    const y = (positions[2 * index + 1] += velocities[2 * index + 1]) & 0xffff;
    particle.x = (x * WIDTH) >> 16;
    particle.y = (y * HEIGHT) >> 16;
  }
}

const swarm = common.swarm();
app.ticker.add(() => drift(container.particleChildren, swarm));
await common.allFrames();
app.stop();
common.showReport({ boos: container.particleChildren.length, version: `PixiJS ${VERSION}` });
