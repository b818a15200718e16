// Reads the texels of the atlas and of the sprite pass: sRGB colour, with a material in alpha.
// `src/scene/art/material.rs` has the table.

// A cubic within 0.002 of the sRGB curve, at a fraction of the cost of `pow`.
fn linear_from_srgb(colour: vec3f) -> vec3f {
    return colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125);
}

// How much of its own colour a texel gives off, from 0 to 1.
fn glow_of(material: f32) -> f32 {
    let strength = max(0.0, 1.0 - 2.0 * material);
    return strength * strength;
}

// How much moonlight falls on a texel, from 0 to 1.
fn moonlight_on(material: f32) -> f32 {
    let strength = select(0.0, 2.0 - 2.0 * material, material > 0.5);
    return strength * strength;
}
