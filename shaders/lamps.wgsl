// The lamp pass: adds up every soft light in a buffer a quarter as wide and high as the picture.
// The whole swarm's glow is one quad, so its cost does not grow with the swarm.

@group(1) @binding(0) var swarm_glow: texture_2d<f32>;

const GHOST_LIGHT = vec3f(0.02, 0.10, 0.26);

@fragment
fn paint_swarm_glow(in: Covering) -> @location(0) vec4f {
    let share = in.share * frame.picture_px / frame.glow_extent_px;
    return vec4f(GHOST_LIGHT * textureSampleLevel(swarm_glow, bilinear, share, 0.0).r, 1.0);
}

struct Lamp {
    @builtin(position) position: vec4f,
    // From -1 to 1 across the lamp's reach.
    @location(0) offset: vec2f,
    @location(1) colour: vec3f,
}

@vertex
fn place_lamp(
    @builtin(vertex_index) vertex: u32,
    @location(0) centre: vec2f,
    @location(1) radius_px: f32,
    @location(2) colour: vec3f,
) -> Lamp {
    let offset = quad_corner(vertex) * 2.0 - 1.0;
    return Lamp(clip_from_world(centre + offset * radius_px), offset, colour);
}

@fragment
fn paint_lamp(in: Lamp) -> @location(0) vec4f {
    let reach = dot(in.offset, in.offset);
    // Falls with the square of the distance, and is pulled to zero at the rim.
    let fade = max(0.0, 1.0 - reach);
    return vec4f(in.colour * fade * fade / (1.0 + 7.0 * reach), 1.0);
}
