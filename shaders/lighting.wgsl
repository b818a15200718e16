// The lighting pass: turns the sprite pass's colours into the picture, once per pixel.

// Each mix of these is a pipeline of its own, without the code that it skips.
// 0 is low, 1 medium and 2 high.
override QUALITY: u32;
// Whether the beams and the halo can reach here. For most of the picture they cannot.
override NEAR_MARIO: bool;

@group(1) @binding(0) var colours: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var lamplight: texture_2d<f32>;
@group(1) @binding(3) var bloom: texture_2d<f32>;

const HALO = vec3f(0.80, 0.84, 1.15);
const BEAM = vec3f(1.0, 0.80, 0.42);
const LEFT_BY_IRIS = 0.12;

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

// Light that falls on the surface, and light that the air scatters toward the eye.
struct Light {
    falling: vec3f,
    scattered: vec3f,
}

fn marios_light(pixel: vec2f) -> Light {
    let world = frame.camera + pixel;
    let to_mario = frame.halo_centre - world;
    let closeness = max(0.0, 1.0 - dot(to_mario, to_mario) / (frame.halo_radius_px * frame.halo_radius_px + 1e-3));
    var halo = closeness * closeness;

    let beam = sample_beams(world);
    let near_torch = (1.0 - beam.depth) * (1.0 - beam.depth);
    let shine = beam.mask * frame.beam_brightness * (1.0 - 0.3 * beam.off_centre * beam.off_centre);
    var torch = shine * (2.6 + 4.0 * near_torch);
    // The air in the beam is lit too, so the triangle shows on the darkest floor.
    var air = shine * (0.06 + 0.40 * near_torch * near_torch);

    if QUALITY >= 1u {
        let normal = textureLoad(normals, vec2i(pixel), 0).xy * 2.0 - 1.0;
        halo *= raking(normal, to_mario);
        torch *= raking(normal, beam.torch - world);
    }
    if QUALITY >= 2u {
        air *= 0.5 + 1.3 * haze(world);
        air += 1.4 * shine * (dust(world, 15.0, vec2f(5.0, 3.0)) + dust(world, 23.0, vec2f(-7.0, 5.0)));
    }
    return Light(HALO * halo + BEAM * torch, BEAM * air);
}

@fragment
fn light(in: Covering) -> @location(0) vec4f {
    let pixel = in.position.xy;
    let surface = textureLoad(colours, vec2i(pixel), 0);
    var light = Light(vec3f(0.0), vec3f(0.0));
    if NEAR_MARIO {
        light = marios_light(pixel);
    }
    if QUALITY >= 1u {
        let lamps = textureSampleLevel(lamplight, bilinear, in.share, 0.0).rgb;
        // What glows by itself takes little from lamps, or a crowd would light itself up.
        light.falling += lamps * select(2.4, 0.7, surface.a < 0.5);
        light.scattered += lamps * vec3f(0.03, 0.06, 0.10);
    }
    if QUALITY >= 2u {
        light.scattered += textureSampleLevel(bloom, bilinear, in.share, 0.0).rgb;
    }
    let radiance = linear_from_srgb(surface.rgb) * (light_in_the_dark(surface.a) + light.falling) + light.scattered;

    let from_mario = frame.camera + pixel - frame.halo_centre;
    let is_in_iris = dot(from_mario, from_mario) < frame.iris_radius_px * frame.iris_radius_px;
    return pixel_from_radiance(radiance * select(LEFT_BY_IRIS, 1.0, is_in_iris), pixel);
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
