// What one beam and one halo give a pixel.

const HALO = vec3f(0.80, 0.84, 1.15);
const BEAM = vec3f(1.0, 0.80, 0.42);

struct Torchlight {
    // These two fall on the surface.
    beam: f32,
    halo: f32,
    // The air in the beam is lit too, so the triangle shows on the darkest floor.
    air: f32,
    // Above zero wherever a beam reaches.
    shine: f32,
}

// How much more or less light a surface gets for leaning toward a lamp that is held low.
fn raking(normal: vec2f, to_light: vec2f) -> f32 {
    let toward = to_light * inverseSqrt(dot(to_light, to_light) + 200.0);
    return max(0.15, 1.0 + 0.85 * dot(normal, toward));
}

fn torchlight(beam: Beam, halo_centre: vec2f, halo_radius_px: f32, world: vec2f, normal: vec2f) -> Torchlight {
    let to_halo = halo_centre - world;
    let closeness = max(0.0, 1.0 - dot(to_halo, to_halo) / (halo_radius_px * halo_radius_px + 1e-3));

    let found = sample_beam(beam, world);
    let near_torch = (1.0 - found.depth) * (1.0 - found.depth);
    let shine = found.mask * max(frame.beam_brightness, 0.01) * (1.0 - 0.3 * found.off_centre * found.off_centre);
    var light = Torchlight(
        shine * (2.6 + 4.0 * near_torch),
        closeness * closeness,
        shine * (0.06 + 0.40 * near_torch * near_torch),
        shine,
    );
    if QUALITY >= 1u {
        light.beam *= raking(normal, beam.apex - world);
        light.halo *= raking(normal, to_halo);
    }
    return light;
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
