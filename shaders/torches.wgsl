// The torch pass: every beam and halo, less the shadows of the walls, at the picture's own
// resolution. Where lights overlap, the blend keeps the brightest.

@group(1) @binding(0) var normals: texture_2d<f32>;

// How much more or less light a surface gets for leaning toward a lamp that is held low.
fn raking(pixel: vec2f, to_light: vec2f) -> f32 {
    if QUALITY == 0u {
        return 1.0;
    }
    let normal = textureLoad(normals, vec2i(pixel), 0).xy * 2.0 - 1.0;
    let toward = to_light * inverseSqrt(dot(to_light, to_light) + 200.0);
    return max(0.15, 1.0 + 0.85 * dot(normal, toward));
}

// A halo's beam is collapsed, a beam's halo has no radius, and a shadow has no colour.
@fragment
fn paint_torch(in: LightQuad) -> @location(0) vec4f {
    let world = frame.camera + in.position.xy;
    let to_torch = in.light.xy - world;
    let lean = raking(in.position.xy, to_torch);
    let closeness = max(0.0, 1.0 - dot(to_torch, to_torch) / (in.light.z * in.light.z + 1e-3));

    // The beam's look is set here, and its shape in `beam.wgsl`.
    let found = sample_beam(Beam(in.light.xy, in.far.xy, in.far.zw), world);
    let near_torch = (1.0 - found.depth) * (1.0 - found.depth);
    let shine = found.mask * max(frame.beam_brightness, 0.01) * (1.0 - 0.3 * found.off_centre * found.off_centre);
    let light = Torchlight(
        shine * (2.6 + 4.0 * near_torch) * lean,
        closeness * closeness * lean,
        shine * (0.06 + 0.40 * near_torch * near_torch),
        shine,
    );
    return texel_from_torchlight(light) * in.colour.r;
}
