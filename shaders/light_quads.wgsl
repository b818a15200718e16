// The quads of `src/render/light_quads.rs`: lights, and the shadows that the depth test cuts from them.

struct LightQuad {
    @builtin(position) position: vec4f,
    @location(0) from_origin: vec2f,
    // Its origin, then its radius, which is zero for a beam.
    @location(1) @interpolate(flat, either) light: vec3f,
    // A beam's far corners.
    @location(2) @interpolate(flat, either) far: vec4f,
    @location(3) @interpolate(flat, either) colour: vec3f,
}

@vertex
fn place_light(
    @builtin(vertex_index) vertex: u32,
    @location(0) first_corners: vec4f,
    @location(1) last_corners: vec4f,
    @location(2) light_and_depth: vec4f,
    @location(3) far: vec4f,
    @location(4) colour: vec3f,
) -> LightQuad {
    let pair = select(first_corners, last_corners, vertex >= 2u);
    let world = select(pair.xy, pair.zw, (vertex & 1u) == 1u);
    let position = vec4f(clip_from_world(world).xy, light_and_depth.w, 1.0);
    return LightQuad(position, world - light_and_depth.xy, light_and_depth.xyz, far, colour);
}
