// What the torches give a pixel, and how the torch pass's target holds it.

struct Torchlight {
    // These two fall on the surface.
    beam: f32,
    halo: f32,
    // The air in the beam is lit too, so the triangle shows on the darkest floor.
    air: f32,
    // Above zero wherever a beam reaches.
    shine: f32,
}

// In a texel, as square roots, which spend the 8 bits where the eye needs them.
const BRIGHTEST = vec4f(14.0, 2.2, 0.5, 1.0);

fn texel_from_torchlight(light: Torchlight) -> vec4f {
    return sqrt(vec4f(light.beam, light.halo, light.air, light.shine) / BRIGHTEST);
}

fn torchlight_from_texel(texel: vec4f) -> Torchlight {
    let light = texel * texel * BRIGHTEST;
    return Torchlight(light.x, light.y, light.z, light.w);
}
