// Fragment stages for the sprite pass, as shortcuts draw it.

// `near_mario.rs` binds the normals as the atlas.
@fragment
fn paint_normal(in: Textured) -> @location(0) vec4f {
    return turned(fetch_or_discard(in.texel), in.turn);
}

// A texel's finished pixel where no light reaches it.
fn pixel_in_the_dark(texel: vec4f, pixel: vec2f) -> vec4f {
    let radiance = linear_from_srgb(texel.rgb) * light_in_the_dark(texel.a, frame.ambient);
    return pixel_from_radiance(radiance, frame.ambient, pixel);
}

// The next two are for `prelit_atlas.rs`. This one makes its atlas.
@fragment
fn prelight(in: Covering) -> @location(0) vec4f {
    let texel = textureLoad(atlas, vec2i(in.position.xy), 0);
    return select(pixel_in_the_dark(texel, in.position.xy), vec4f(0.0), texel.a == 0.0);
}

@fragment
fn paint_in_the_dark(in: Textured) -> @location(0) vec4f {
    return pixel_in_the_dark(tinted(fetch_or_discard(in.texel), in.tint), in.position.xy);
}
