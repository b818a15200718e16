// The sea's layer of the sprite pass: one quad, which looks each pixel's depth up in a row of colours.

@group(2) @binding(0) var depths: texture_2d<f32>;

struct Sea {
    @builtin(position) position: vec4f,
    // Where the row starts in the atlas.
    @location(0) colours: vec2f,
    // From Mario, in units of the distance at which the sea turns red.
    @location(1) from_mario: vec2f,
}

fn sea_at(pixel: vec2f, colours: vec2f, danger: vec3f) -> Sea {
    let world = frame.camera + pixel;
    return Sea(clip_from_world(world), colours + 0.5, (world - danger.xy) / danger.z);
}

@vertex
fn cover_with_sea(
    @builtin(vertex_index) vertex: u32,
    @location(0) corners: vec4f,
    @location(1) colours: vec2f,
    @location(2) danger: vec3f,
) -> Sea {
    return sea_at(mix(corners.xy, corners.zw, quad_corner(vertex)), colours, danger);
}

fn depth_at(in: Sea) -> f32 {
    return textureLoad(depths, vec2i(in.position.xy), 0).r;
}

fn texel_of_depth(in: Sea, depth: f32) -> vec2f {
    // The red thins out toward its edge, by an even, patternless spread.
    let reach = 0.35 + 0.65 * fract(dot(in.position.xy, vec2f(0.7548777, 0.5698403)));
    let is_danger = dot(in.from_mario, in.from_mario) < reach;
    return in.colours + vec2f(depth * 255.0, f32(is_danger));
}

// The texel of the atlas that a pixel takes. Dry land takes none.
fn sea_texel(in: Sea) -> vec2f {
    let depth = depth_at(in);
    if depth == 0.0 {
        discard;
    }
    return texel_of_depth(in, depth);
}

@fragment
fn paint_sea(in: Sea) -> @location(0) vec4f {
    return textureLoad(atlas, vec2i(sea_texel(in)), 0);
}

@fragment
fn paint_sea_and_normal(in: Sea) -> Surface {
    let texel = sea_texel(in);
    return Surface(textureLoad(atlas, vec2i(texel), 0), normal_at(texel));
}
