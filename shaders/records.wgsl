// Writes the records that have changed into a page of `src/render/swarm.rs`. Each is drawn as one
// point, on its own texel.

const PAGE = vec2u(64u, 2048u);

struct Change {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) record: vec4u,
}

@vertex
fn place_change(@location(0) record: vec4u, @location(1) index: u32) -> Change {
    let texel = vec2u(index % PAGE.x, index / PAGE.x);
    return Change(clip_from_share((vec2f(texel) + 0.5) / vec2f(PAGE)), record);
}

@fragment
fn write_record(in: Change) -> @location(0) vec4u {
    return in.record;
}
