// `--view`: in place of the lighting pass, one of the targets that it reads.

fn shown(light: vec3f) -> vec4f {
    return vec4f(srgb_from_linear(tone_map(light)), 1.0);
}

// White wherever a beam reaches, which is wherever it hits.
@fragment
fn show_mask(in: Picture) -> @location(0) vec4f {
    let torch = torchlight_from_texel(textureLoad(torches, vec2i(in.position.xy), 0));
    return vec4f(vec3f(sign(torch.shine)), 1.0);
}

@fragment
fn show_colours(in: Picture) -> @location(0) vec4f {
    return vec4f(surface_at(in).rgb, 1.0);
}

// Redder leans right, and greener leans down.
@fragment
fn show_normals(in: Picture) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(normals, bilinear, in.share, 0.0).xy, 1.0, 1.0);
}

@fragment
fn show_torchlight(in: Picture) -> @location(0) vec4f {
    // Dimmed, or all of a beam would be white.
    return shown(0.3 * torchlight_at(in.position.xy).falling);
}

@fragment
fn show_lamplight(in: Picture) -> @location(0) vec4f {
    return shown(2.4 * lamplight_at(in));
}

@fragment
fn show_bloom(in: Picture) -> @location(0) vec4f {
    return shown(2.4 * textureSampleLevel(bloom, bilinear, in.share, 0.0).rgb);
}
