// The lighting pass: turns the sprite pass's colours into the picture, once per pixel.
// Light is summed in linear space, tone-mapped, encoded to sRGB and dithered.

// 0 is low, 1 medium and 2 high. Each is a pipeline of its own, without the code that it skips.
override QUALITY: u32;

@group(1) @binding(0) var colours: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var lamplight: texture_2d<f32>;
@group(1) @binding(3) var bloom: texture_2d<f32>;

const AMBIENT = vec3f(0.026, 0.030, 0.085);
// Added to everything, so that the darkest dark is still blue-violet.
const NIGHT = vec3f(0.0016, 0.0012, 0.0062);
const MOON = vec3f(0.22, 0.42, 1.15);
const LIGHTNING = vec3f(0.42, 0.55, 1.0);
const HALO = vec3f(0.80, 0.84, 1.15);
const BEAM = vec3f(1.0, 0.80, 0.46);
// What brings a glowing texel back to its own colour after tone mapping.
const WHITE_POINT = 2.2;

// How much more or less light a surface gets for leaning toward a lamp that is held low.
fn raking(normal: vec2f, to_light: vec2f) -> f32 {
    let toward = to_light * inverseSqrt(dot(to_light, to_light) + 200.0);
    return max(0.15, 1.0 + 0.85 * dot(normal, toward));
}

fn hash(cell: vec2f) -> vec3f {
    var bits = vec3u(vec3i(vec2i(cell), 7)) * vec3u(1597334673u, 3812015801u, 2798796415u);
    bits = (bits.x ^ bits.y ^ (bits.y >> 15u) ^ bits.z) * vec3u(1597334673u, 3812015801u, 2798796415u);
    return vec3f(bits >> vec3u(16u)) / 65535.0;
}

// Slow billows, from 0 to 1.
fn haze(world: vec2f) -> f32 {
    let drift = frame.seconds * 0.7;
    let bent = world / 31.0 + 1.3 * sin(world.yx / 47.0 + vec2f(drift, -0.6 * drift));
    return 0.5 + 0.5 * sin(bent.x + drift) * sin(bent.y - 0.4 * drift);
}

// Motes on a drifting grid: each cell has at most one, which wanders and twinkles.
fn dust(world: vec2f, cell_px: f32, drift_px: vec2f) -> f32 {
    let place = world - floor(drift_px * frame.seconds);
    let cell = floor(place / cell_px);
    let luck = hash(cell);
    let sway = sin(frame.seconds * (0.6 + luck.zx) + luck.yz * 40.0);
    let mote = floor((cell + 0.2 + 0.6 * luck.xy + 0.18 * sway) * cell_px);
    return select(0.0, luck.z * (0.6 + 0.4 * sway.x), all(floor(place) == mote));
}

// Extended Reinhard: gentle in the dark, and exactly 1 at the white point.
fn tone_map(light: vec3f) -> vec3f {
    return light * (1.0 + light / (WHITE_POINT * WHITE_POINT)) / (1.0 + light);
}

// Within one 8-bit step of the sRGB curve, with square roots in place of `pow`.
fn srgb_from_linear(light: vec3f) -> vec3f {
    let root = sqrt(light);
    let fourth_root = sqrt(root);
    let curve = 0.5851 * root + 0.7831 * fourth_root - 0.3683 * sqrt(fourth_root);
    return select(curve, 12.92 * light, light < vec3f(0.0031308));
}

@fragment
fn light(in: Covering) -> @location(0) vec4f {
    let pixel = in.position.xy;
    let world = frame.camera + pixel;
    let surface = textureLoad(colours, vec2i(pixel), 0);
    let beam = sample_beams(world);

    let to_mario = frame.halo_centre - world;
    let reach = dot(to_mario, to_mario);
    let closeness = max(0.0, 1.0 - reach / (frame.halo_radius_px * frame.halo_radius_px + 1e-3));
    var halo = closeness * closeness;
    let near_torch = (1.0 - beam.depth) * (1.0 - beam.depth);
    let shine = beam.mask * frame.beam_brightness * (1.0 - 0.3 * beam.off_centre * beam.off_centre);
    var torch = shine * (1.7 + 3.2 * near_torch);
    // The air in the beam is lit too, so the triangle shows on the darkest floor.
    var air = shine * (0.035 + 0.30 * near_torch * near_torch);

    let moonlight = moonlight_on(surface.a);
    var light = AMBIENT * frame.ambient + MOON * moonlight;
    light += LIGHTNING * frame.lightning * (0.55 + 7.0 * moonlight);
    var scattered = NIGHT * frame.ambient;

    if QUALITY >= 1u {
        let normal = textureLoad(normals, vec2i(pixel), 0).xy * 2.0 - 1.0;
        halo *= raking(normal, to_mario);
        torch *= raking(normal, beam.torch - world);
        let lamps = textureSampleLevel(lamplight, bilinear, in.share, 0.0).rgb;
        light += 2.0 * lamps;
        scattered += 0.03 * lamps;
    }
    if QUALITY >= 2u {
        if beam.mask > 0.0 {
            air *= 0.55 + 1.3 * haze(world);
            air += shine * (dust(world, 15.0, vec2f(5.0, 3.0)) + dust(world, 23.0, vec2f(-7.0, 5.0)));
        }
        scattered += textureSampleLevel(bloom, bilinear, in.share, 0.0).rgb;
    }

    light += HALO * halo + BEAM * torch + WHITE_POINT * glow_of(surface.a);
    let radiance = linear_from_srgb(surface.rgb) * light + BEAM * air + scattered;
    let in_iris = f32(reach < frame.iris_radius_px * frame.iris_radius_px);
    // An even, patternless spread of offsets, each under one 8-bit step.
    let dither = (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;
    return vec4f(srgb_from_linear(tone_map(mix(NIGHT, radiance, in_iris))) + dither, 1.0);
}

// `--view beam`: the mask that `light` uses, alone.
@fragment
fn show_mask(in: Covering) -> @location(0) vec4f {
    return vec4f(vec3f(sample_beams(frame.camera + in.position.xy).mask), 1.0);
}

// The stress test with its lighting switched off.
@fragment
fn show_colours(in: Covering) -> @location(0) vec4f {
    return vec4f(textureLoad(colours, vec2i(in.position.xy), 0).rgb, 1.0);
}
