// The sprite pass: instanced quads from the one atlas, unlit, at the world's own resolution.
//
// It leaves colours and materials for the lighting pass, so light is computed once per pixel
// however many boos lie on top of each other. Quads sit on whole pixels and every texel is
// opaque or a hole, which is what lets the CPU tell exactly which boos are hidden.

// Colours and materials, or in a second atlas normals, with the same holes.
@group(1) @binding(0) var atlas: texture_2d<f32>;

const SHADOW = vec3f(0.62, 0.58, 0.72);

struct Textured {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    // Not `flat`, which would cost a software rasteriser its fast path for rectangles.
    @location(1) tint: vec4f,
    // What a flip does to a normal: the signs of x and y, and 1 if they change places.
    @location(2) turn: vec3f,
}

struct Untinted {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
}

// A place is 16 bits and wraps around, so it means the nearest such place to the camera.
fn clip_from_place(corner: vec2i, reach: vec2f) -> vec4f {
    let in_picture = ((corner - vec2i(frame.camera)) << vec2u(16u)) >> vec2u(16u);
    return clip_from_share((vec2f(in_picture) + reach) / frame.picture_px);
}

@vertex
fn place_sprite(
    @builtin(vertex_index) vertex: u32,
    @location(0) place: vec4i,
    @location(1) source: vec4u,
    @location(2) tint: vec4f,
) -> Textured {
    let corner = quad_corner(vertex);
    let is_flipped = source > vec4u(0x7fffu);
    let texels = vec4f(source & vec4u(0x7fffu));
    let mirrored = select(corner, 1.0 - corner, is_flipped.zw);
    let texel = texels.xy + select(mirrored, mirrored.yx, is_flipped.x) * texels.zw;
    let turn = vec3f(select(vec2f(1.0), vec2f(-1.0), is_flipped.zw), f32(is_flipped.x));
    return Textured(clip_from_place(place.xy, corner * vec2f(place.zw)), texel, tint, turn);
}

@vertex
fn place_ground(
    @builtin(vertex_index) vertex: u32,
    @location(0) place: vec4i,
    @location(1) source: vec4u,
) -> Untinted {
    let reach = quad_corner(vertex) * vec2f(place.zw);
    return Untinted(clip_from_place(place.xy, reach), vec2f(source.xy) + reach);
}

// An instance is four boos, of two triangles each, because starting an instance costs more than
// a quad's vertices do. A boo is three pairs of 16-bit numbers: corner, size and atlas corner.
@vertex
fn place_boos(
    @builtin(vertex_index) vertex: u32,
    @location(0) first: vec3i,
    @location(1) second: vec3i,
    @location(2) third: vec3i,
    @location(3) fourth: vec3i,
) -> Untinted {
    let boo = select(select(first, second, vertex >= 6u), select(third, fourth, vertex >= 18u), vertex >= 12u);
    let x = vec3f((boo << vec3u(16u)) >> vec3u(16u));
    let y = vec3f(boo >> vec3u(16u));
    // A bit for each vertex: whether it is on the right, and whether it is at the bottom.
    let corner = vec2f((vec2u(0xcb2cb2u, 0xb2cb2cu) >> vec2u(vertex)) & vec2u(1u));
    let reach = corner * vec2f(x[1], y[1]);
    return Untinted(clip_from_world(vec2f(x[0], y[0]) + reach), vec2f(x[2], y[2]) + reach);
}

fn fetch_or_discard(texel: vec2f) -> vec4f {
    let colour = textureLoad(atlas, vec2i(texel), 0);
    if colour.a == 0.0 {
        discard;
    }
    return colour;
}

// A tint's alpha can only make a sprite glow more.
fn tinted(colour: vec4f, tint: vec4f) -> vec4f {
    return vec4f(colour.rgb * tint.rgb, min(colour.a, tint.a));
}

@fragment
fn paint_sprite(in: Textured) -> @location(0) vec4f {
    return tinted(fetch_or_discard(in.texel), in.tint);
}

// The ground has no holes, and a shader that never discards need not read the target.
@fragment
fn paint_ground(in: Untinted) -> @location(0) vec4f {
    return textureLoad(atlas, vec2i(in.texel), 0);
}

@fragment
fn paint_untinted(in: Untinted) -> @location(0) vec4f {
    return fetch_or_discard(in.texel);
}

@fragment
fn paint_normal(in: Textured) -> @location(0) vec4f {
    let normal = fetch_or_discard(in.texel).xy - 0.5;
    return vec4f(mix(normal, normal.yx, in.turn.z) * in.turn.xy + 0.5, 0.0, 1.0);
}

// Multiplied into what is there already, so a 1 leaves the material alone.
@fragment
fn paint_shadow(in: Textured) -> @location(0) vec4f {
    _ = fetch_or_discard(in.texel);
    return vec4f(SHADOW, 1.0);
}

// The next two are for `src/render/prelit.rs`. This one makes its atlas.
@fragment
fn prelight(in: Covering) -> @location(0) vec4f {
    let texel = textureLoad(atlas, vec2i(in.position.xy), 0);
    return select(pixel_in_the_dark(texel, in.position.xy), vec4f(0.0), texel.a == 0.0);
}

// A tint changes what a sprite does with light, so a tinted one cannot come from that atlas.
@fragment
fn paint_in_the_dark(in: Textured) -> @location(0) vec4f {
    return pixel_in_the_dark(tinted(fetch_or_discard(in.texel), in.tint), in.position.xy);
}
