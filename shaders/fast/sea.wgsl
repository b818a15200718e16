// The sea and the ground under it in one draw, for `sea_on_ground.rs`.

struct SeaOnGround {
    @builtin(position) position: vec4f,
    @location(0) colours: vec2f,
    @location(1) from_mario: vec2f,
    @location(2) ground_texel: vec2f,
}

@vertex
fn cover_with_sea_and_ground(
    @builtin(vertex_index) vertex: u32,
    @location(0) corners: vec4f,
    @location(1) colours: vec2f,
    @location(2) danger: vec3f,
    @location(3) ground: vec2f,
) -> SeaOnGround {
    let pixel = mix(corners.xy, corners.zw, quad_corner(vertex));
    let sea = sea_at(pixel, colours, danger);
    return SeaOnGround(sea.position, sea.colours, sea.from_mario, ground + pixel);
}

@fragment
fn paint_sea_or_ground(in: SeaOnGround) -> @location(0) vec4f {
    let sea = Sea(in.position, in.colours, in.from_mario);
    let depth = depth_at(sea);
    return textureLoad(atlas, vec2i(select(texel_of_depth(sea, depth), in.ground_texel, depth == 0.0)), 0);
}
