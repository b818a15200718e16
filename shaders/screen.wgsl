// The screen pass: scales the picture to the screen once, then draws the overlay on top.

@group(1) @binding(0) var source: texture_2d<f32>;

// Sharp bilinear: flat inside a texel, and blended over one screen pixel at its edges. Pixel art
// stays crisp and even at any factor, where nearest would make some texels wider than others.
fn sharpen(texel: vec2f, pixels_per_texel: vec2f) -> vec2f {
    let seam = floor(texel + 0.5);
    return seam + clamp((texel - seam) * max(pixels_per_texel, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
}

// Also the vertex stage of every other pass that covers its whole target.
@vertex
fn cover_target(@builtin(vertex_index) vertex: u32) -> Covering {
    let share = quad_corner(vertex);
    // At the far plane, behind any light that follows it.
    return Covering(vec4f(clip_from_share(share).xy, 1.0, 1.0), share);
}

@vertex
fn place_picture(@builtin(vertex_index) vertex: u32) -> Covering {
    let share = quad_corner(vertex);
    let screen = frame.picture_origin + share * frame.picture_px * frame.picture_scale;
    return Covering(clip_from_share(screen / frame.screen_px), share);
}

@fragment
fn paint_picture(in: Covering) -> @location(0) vec4f {
    let texel = sharpen(in.share * frame.picture_px, vec2f(frame.picture_scale));
    return textureSampleLevel(source, bilinear, texel / frame.picture_px, 0.0);
}

struct OverlayQuad {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
    // The centres of the first and last texels, which keep its neighbours in the atlas out.
    @location(2) @interpolate(flat, either) bounds: vec4f,
    @location(3) @interpolate(flat, either) pixels_per_texel: vec2f,
}

@vertex
fn place_overlay(
    @builtin(vertex_index) vertex: u32,
    @location(0) place: vec4i,
    @location(1) texels: vec4u,
    @location(2) tint: vec4f,
) -> OverlayQuad {
    let corner = quad_corner(vertex);
    let first = vec2f(texels.xy);
    let count = vec2f(texels.zw);
    let screen = frame.overlay_origin + (vec2f(place.xy) + corner * vec2f(place.zw)) * frame.overlay_scale;
    return OverlayQuad(
        clip_from_share(screen / frame.screen_px),
        first + corner * count,
        vec4f(tint.rgb * tint.a, tint.a),
        vec4f(first + 0.5, first + count - 0.5),
        vec2f(place.zw) * frame.overlay_scale / count,
    );
}

// Holes in the atlas are transparent black, so the result is premultiplied.
@fragment
fn paint_overlay(in: OverlayQuad) -> @location(0) vec4f {
    let texel = clamp(sharpen(in.texel, in.pixels_per_texel), in.bounds.xy, in.bounds.zw);
    return textureSampleLevel(source, bilinear, texel / vec2f(textureDimensions(source)), 0.0) * in.tint;
}
