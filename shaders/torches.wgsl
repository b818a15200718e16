// The torch pass: every beam and halo, less the shadows of the walls, at the picture's own
// resolution. Where lights overlap, the blend keeps the brightest.

@group(1) @binding(0) var normals: texture_2d<f32>;

@fragment
fn paint_torch(in: LightQuad) -> @location(0) vec4f {
    let origin = in.light.xy;
    var normal = vec2f(0.0);
    if QUALITY >= 1u {
        normal = textureLoad(normals, vec2i(in.position.xy), 0).xy * 2.0 - 1.0;
    }
    // A halo's beam is collapsed, a beam's halo has no radius, and a shadow has no colour.
    let beam = Beam(origin, in.far.xy, in.far.zw, vec2f(0.0));
    let light = torchlight(beam, origin, in.light.z, frame.camera + in.position.xy, normal);
    return texel_from_torchlight(light) * in.colour.r;
}

@fragment
fn erase() -> @location(0) vec4f {
    return vec4f(0.0);
}
