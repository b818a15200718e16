// The lighting pass: turns the sprite pass's colours into the picture, once per pixel.

@group(1) @binding(0) var colours: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var lamplight: texture_2d<f32>;
@group(1) @binding(3) var bloom: texture_2d<f32>;
@group(1) @binding(4) var torches: texture_2d<f32>;

const LEFT_BY_IRIS = 0.12;

// What is the same for every pixel is worked out at the corners.
struct Picture {
    @builtin(position) position: vec4f,
    @location(0) share: vec2f,
    @location(1) ambient: f32,
    @location(2) last_lamp_texel: vec2f,
}

@vertex
fn cover_picture(@builtin(vertex_index) vertex: u32) -> Picture {
    let share = quad_corner(vertex);
    return Picture(clip_from_share(share), share, frame.ambient, ceil(frame.picture_px / 4.0) - 0.5);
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

fn torchlight_at(pixel: vec2f) -> Light {
    let torch = torchlight_from_texel(textureLoad(torches, vec2i(pixel), 0));
    var air = torch.air;
    if QUALITY >= 2u {
        let world = frame.camera + pixel;
        air *= 0.5 + 1.3 * haze(world);
        air += 1.4 * torch.shine * (dust(world, 15.0, vec2f(5.0, 3.0)) + dust(world, 23.0, vec2f(-7.0, 5.0)));
    }
    let beam = frame.beam_colour.rgb;
    return Light(frame.halo_colour.rgb * torch.halo + beam * torch.beam, beam * air);
}

// What the sampler would give. An older FXC refuses a sampler that only dead branches use, as
// they would below high quality.
fn blend_of_four(source: texture_2d<f32>, share: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(source));
    let place = clamp(share * size - 0.5, vec2f(0.0), size - 1.0);
    let first = vec2i(place);
    let last = vec2i(ceil(place));
    let top = mix(textureLoad(source, first, 0), textureLoad(source, vec2i(last.x, first.y), 0), fract(place.x));
    let bottom = mix(textureLoad(source, vec2i(first.x, last.y), 0), textureLoad(source, last, 0), fract(place.x));
    return mix(top, bottom, fract(place.y)).rgb;
}

// Below high quality, one texel picked by the grain stands in for a blend of four.
fn lamplight_at(in: Picture) -> vec3f {
    if QUALITY >= 2u {
        return blend_of_four(lamplight, in.share);
    }
    let offset = vec2f(grain(in.position.xy), grain(in.position.yx));
    return textureLoad(lamplight, vec2i(min(in.position.xy / 4.0 + offset, in.last_lamp_texel)), 0).rgb;
}

// The share of its light that a pixel keeps.
fn iris_at(pixel: vec2f) -> f32 {
    let from_centre = frame.camera + pixel - frame.iris_centre;
    return select(LEFT_BY_IRIS, 1.0, dot(from_centre, from_centre) < frame.iris_radius_px * frame.iris_radius_px);
}

// Adds the share `left` of the dark's own light, the lamps and the bloom to `given`, and shines it
// all on the surface.
fn lit_pixel(in: Picture, surface: vec4f, given: Light, left: f32, iris: f32) -> vec4f {
    // Not one `var` of a struct, which naga turns into SPIR-V that Vulkan's validation refuses.
    var falling = given.falling + light_in_the_dark(surface.a, in.ambient) * left;
    var scattered = given.scattered;
    if QUALITY >= 1u {
        let lamps = lamplight_at(in);
        // What glows by itself takes little from lamps, or a crowd would light itself up.
        falling += lamps * select(2.4, 0.7, surface.a < 0.5);
        scattered += lamps * vec3f(0.03, 0.06, 0.10);
    }
    if QUALITY >= 2u {
        scattered += blend_of_four(bloom, in.share);
    }
    let radiance = linear_from_srgb(surface.rgb) * falling + scattered;
    return pixel_from_radiance(radiance * iris, in.ambient, in.position.xy);
}

fn surface_at(in: Picture) -> vec4f {
    return textureLoad(colours, vec2i(in.position.xy), 0);
}

@fragment
fn light(in: Picture) -> @location(0) vec4f {
    let surface = surface_at(in);
    let torch = torchlight_at(in.position.xy);
    let given = Light(torch.falling + flashes(surface.a), torch.scattered);
    return lit_pixel(in, surface, given, left_by_blackout(surface.a, in.position.xy), iris_at(in.position.xy));
}
