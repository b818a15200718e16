// The sprite pass: instanced quads from the one atlas, unlit, at the world's own resolution.
//
// Quads sit on whole pixels, and every texel is opaque or a hole, so nothing is blended or sorted.

// A colour, with its material in alpha.
@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_normals: texture_2d<f32>;

const SHADOW = vec3f(0.62, 0.58, 0.72);

// A stretched sprite has pixels exactly between two texels, where rounding would choose.
const TIE_BREAK = 1.0 / 300.0;

struct Textured {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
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
    let texel = texels.xy + select(mirrored, mirrored.yx, is_flipped.x) * texels.zw + TIE_BREAK;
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

fn turned(normal: vec4f, turn: vec3f) -> vec4f {
    let lean = normal.xy - 0.5;
    return vec4f(mix(lean, lean.yx, turn.z) * turn.xy + 0.5, 0.0, 1.0);
}

// The ground has no holes, so it need not test for them.
@fragment
fn paint_ground(in: Untinted) -> @location(0) vec4f {
    return textureLoad(atlas, vec2i(in.texel), 0);
}

@fragment
fn paint_boo(in: Untinted) -> @location(0) vec4f {
    return fetch_or_discard(in.texel);
}

@fragment
fn paint_sprite(in: Textured) -> @location(0) vec4f {
    return tinted(fetch_or_discard(in.texel), in.tint);
}

// Multiplied into what is there already, so a 1 leaves the material alone.
@fragment
fn paint_shadow(in: Textured) -> @location(0) vec4f {
    _ = fetch_or_discard(in.texel);
    return vec4f(SHADOW, 1.0);
}

// The same four, for a pass with two colour attachments.
struct Surface {
    @location(0) colour: vec4f,
    @location(1) normal: vec4f,
}

fn normal_at(texel: vec2f) -> vec4f {
    return textureLoad(atlas_normals, vec2i(texel), 0);
}

@fragment
fn paint_ground_and_normal(in: Untinted) -> Surface {
    return Surface(textureLoad(atlas, vec2i(in.texel), 0), normal_at(in.texel));
}

@fragment
fn paint_boo_and_normal(in: Untinted) -> Surface {
    return Surface(fetch_or_discard(in.texel), normal_at(in.texel));
}

@fragment
fn paint_sprite_and_normal(in: Textured) -> Surface {
    return Surface(tinted(fetch_or_discard(in.texel), in.tint), turned(normal_at(in.texel), in.turn));
}

@fragment
fn paint_shadow_and_normal(in: Textured) -> Surface {
    _ = fetch_or_discard(in.texel);
    return Surface(vec4f(SHADOW, 1.0), vec4f(1.0));
}
