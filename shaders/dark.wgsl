// The light that is the same everywhere, and the way from light to a pixel: summed in linear
// space, tone-mapped, encoded to sRGB and dithered.

// Added to everything, so that the darkest dark is still blue-violet.
const NIGHT = vec3f(0.0016, 0.0012, 0.0062);
const LIGHTNING = vec3f(0.42, 0.55, 1.0);
// The light that tone mapping turns into white.
const WHITE_POINT = 2.2;
const GLOW = 1.7;

// What falls on a texel, or comes from it, wherever it is.
fn light_in_the_dark(material: f32, ambient: f32) -> vec3f {
    return frame.dark_colour.rgb * ambient + frame.moon_colour.rgb * moonlight_on(material) + GLOW * glow_of(material);
}

// Lightning, which comes through the windows as the moon does, and floods such as the dawn.
fn flashes(material: f32) -> vec3f {
    // Eyes that have got used to a blackout are dazzled.
    let strength = frame.lightning * (1.0 + 1.3 * frame.blackout);
    return frame.flood.rgb + LIGHTNING * strength * (0.55 + 7.0 * moonlight_on(material));
}

// Extended Reinhard: gentle in the dark, and exactly 1 at the white point.
fn tone_map(light: vec3f) -> vec3f {
    return light * (1.0 + light * (1.0 / (WHITE_POINT * WHITE_POINT))) / (1.0 + light);
}

// Within half an 8-bit step of the sRGB curve, with a cubic of the square root in place of `pow`.
fn srgb_from_linear(light: vec3f) -> vec3f {
    let root = sqrt(light);
    let curve = ((0.217 * root - 0.5407) * root + 1.3575) * root - 0.032;
    return select(curve, 12.92 * light, light < vec3f(0.0031308));
}

// An even, patternless spread from -0.5 to 0.5.
fn grain(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5;
}

fn pixel_from_radiance(radiance: vec3f, ambient: f32, pixel: vec2f) -> vec4f {
    let dither = grain(pixel) / 255.0;
    return vec4f(srgb_from_linear(tone_map(radiance + NIGHT * ambient)) + dither, 1.0);
}
