// The benchmark's parade: boos that circle the picture's middle, placed by the time alone.

@group(1) @binding(0) var atlas: texture_2d<f32>;

const OPACITY = 0.4;
// Radians a second. The whole pattern turns, and each boo sways about its place in it.
const TURN = 0.15;
const SWAY = 1.3;

struct Marcher {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn place_marcher(
    @builtin(vertex_index) vertex: u32,
    // How far out, from 0 to 1, and at what angle.
    @location(0) orbit: vec2f,
    @location(1) source: vec4u,
    @location(2) size_px: vec2u,
    @location(3) tint: vec4f,
) -> Marcher {
    let corner = quad_corner(vertex);
    let angle = orbit.y + frame.seconds * TURN + 0.05 * sin(frame.seconds * SWAY + orbit.x * 9.0);
    // All of the quad stays in the picture, so every pixel that is counted is drawn.
    let room = frame.picture_px - vec2f(size_px);
    let top_left = floor(room * (0.5 + 0.5 * orbit.x * vec2f(cos(angle), sin(angle))));
    let position = clip_from_share((top_left + corner * vec2f(size_px)) / frame.picture_px);
    return Marcher(position, vec2f(source.xy) + corner * vec2f(source.zw), tint);
}

// As in the sprite pass. The discard also stops a tiling GPU from skipping the hidden boos.
@fragment
fn paint_opaque(in: Marcher) -> @location(0) vec4f {
    let colour = textureLoad(atlas, vec2i(in.texel), 0);
    if colour.a == 0.0 {
        discard;
    }
    return vec4f(colour.rgb * in.tint.rgb, 1.0);
}

// Premultiplied.
@fragment
fn paint_blended(in: Marcher) -> @location(0) vec4f {
    let colour = textureLoad(atlas, vec2i(in.texel), 0);
    return vec4f(colour.rgb * in.tint.rgb, 1.0) * OPACITY * sign(colour.a);
}
