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

fn is_light(material: f32) -> bool {
    return material < 1.5 / 255.0;
}

// Past the edge of sight, eyes fade out over this distance.
const SIGHT_FADE_PX = 36.0;

// The share of a texel's glow, moonlight and ambient light that a blackout leaves it.
fn left_by_blackout(material: f32, pixel: vec2f) -> f32 {
    let away = distance(frame.camera + pixel, frame.iris_centre);
    let near = max(0.0, 1.0 - away / frame.sight_px);
    let in_sight = saturate(1.0 + (frame.sight_px - away) / SIGHT_FADE_PX);
    // A trace of the windows' shapes says where in the room Mario is.
    var left = select(0.0, 0.025, material < 1.0);
    // A body looms as it comes close, eyes and outlines show as far as sight goes, and lights stay.
    left = select(left, in_sight * (0.02 + near * near * near), material < 0.5);
    left = select(left, max(in_sight * (0.45 + 0.55 * near), frame.lightning), material < 0.2);
    left = select(left, 1.0, is_light(material));
    return mix(1.0, left, frame.blackout);
}
