// The sea pass: each boo is a point, or a small square of them, that adds to the depth of its pixel.
// `src/render/fast/counted_sea.rs` is its twin on the CPU.

const GLINT = 150u;
const TICKS_PER_GLINT = 6u;

// Out of 255. Fast water is brighter, which shows the currents, and lit boos are its foam.
fn depth_of(boo: Boo) -> u32 {
    let heading = vec2u(abs(boo.velocity) / PX_PER_UNIT);
    let speed = max(heading.x, heading.y) + ((min(heading.x, heading.y) * 3u) >> 3u);
    let pace = min((speed * swarm.speck_pace_scale) >> 16u, 16u);
    let is_lit = boo.hold > 0u && !boo.is_appearing;
    let flowing = (swarm.speck_depth * (80u + pace * pace)) >> 8u;
    let glints = ((boo.persona + swarm.rules.tick / TICKS_PER_GLINT * 37u) & 255u) == 0u;
    return min(select(flowing, 4u * swarm.speck_depth, is_lit) + select(0u, GLINT, glints), 255u);
}

struct Speck {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) depth: f32,
}

// An instance is a block of boos, and each boo has a vertex for every pixel of its square.
@vertex
fn place_speck(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) block: u32,
    @location(0) written_at: u32,
) -> Speck {
    let side = swarm.speck_size_px;
    let record = textureLoad(records, vec2u(vertex / (side * side), block), 0);
    let boo = boo_now(record, swarm.tick - written_at);
    let pixel = centre_px(boo) - i32(side / 2u) + vec2i(vec2u(vertex, vertex / side) % side);
    return Speck(clip_from_world(vec2f(pixel) + 0.5), f32(depth_of(boo)) / 255.0);
}

@fragment
fn add_speck(in: Speck) -> @location(0) vec4f {
    return vec4f(in.depth);
}
