// The lamp pass: adds up every soft light in a buffer a quarter as wide and high as the picture.
// The whole swarm's glow is one quad, so its cost does not grow with the swarm.

@group(1) @binding(0) var swarm_glow: texture_2d<f32>;

const GHOST_LIGHT = vec3f(0.02, 0.10, 0.26);

@fragment
fn paint_swarm_glow(in: Covering) -> @location(0) vec4f {
    let share = in.share * frame.picture_px / frame.glow_extent_px;
    return vec4f(GHOST_LIGHT * (1.0 - frame.blackout) * textureSampleLevel(swarm_glow, bilinear, share, 0.0).r, 1.0);
}

@fragment
fn paint_lamp(in: LightQuad) -> @location(0) vec4f {
    let reach = dot(in.from_origin, in.from_origin) / (in.light.z * in.light.z);
    // Falls with the square of the distance, and is pulled to zero at the rim.
    let fade = max(0.0, 1.0 - reach);
    return vec4f(in.colour * fade * fade / (1.0 + 7.0 * reach), 1.0);
}
