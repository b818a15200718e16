// The bloom passes: gather what glows into a buffer a quarter as wide and high as the picture,
// then blur it along each axis. Materials say what glows, so no float target is needed.

@group(1) @binding(0) var source: texture_2d<f32>;

const STRENGTH = 0.75;
// The faint glow of a boo's body stays below this, or a crowd would turn to fog.
const LEAST_GLOW = 0.5;

@fragment
fn gather_glow(in: Covering) -> @location(0) vec4f {
    let corner = vec2i(in.position.xy) * 4;
    let last = vec2i(frame.picture_px) - 1;
    var sum = vec3f(0.0);
    // Whatever glows this much is eyes to a blackout, unless it is a light.
    let of_eyes = left_by_blackout(0.1, vec2f(corner) + 2.0);
    for (var index = 0; index < 16; index++) {
        let texel = textureLoad(source, min(corner + vec2i(index & 3, index >> 2u), last), 0);
        let left = select(of_eyes, 1.0, is_light(texel.a));
        sum += texel.rgb * texel.rgb * (step(LEAST_GLOW, glow_of(texel.a)) * left);
    }
    return vec4f(sum * (STRENGTH / 16.0), 1.0);
}

// Each bilinear tap between two texels weighs both, so five taps span nine texels.
fn blur(share: vec2f, axis: vec2f) -> vec4f {
    let texel = axis / vec2f(textureDimensions(source));
    let near = textureSampleLevel(source, bilinear, share + 1.4 * texel, 0.0)
        + textureSampleLevel(source, bilinear, share - 1.4 * texel, 0.0);
    let far = textureSampleLevel(source, bilinear, share + 3.3 * texel, 0.0)
        + textureSampleLevel(source, bilinear, share - 3.3 * texel, 0.0);
    return 0.28 * textureSampleLevel(source, bilinear, share, 0.0) + 0.28 * near + 0.08 * far;
}

@fragment
fn blur_across(in: Covering) -> @location(0) vec4f {
    return blur(in.share, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(in: Covering) -> @location(0) vec4f {
    return blur(in.share, vec2f(0.0, 1.0));
}
