// The bounce passes: light that has hit a floor or a wall goes on, in its colour, to what is in
// sight of it. Both grids are fixed to the world, so nothing shimmers as the camera moves.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var torches: texture_2d<f32>;
@group(1) @binding(2) var lamplight: texture_2d<f32>;

// `src/render/passes/bounce.rs` sizes the targets by these two.
const CELL_PX = 8.0;
const PROBE_PX = 16.0;
// A wall is a band from this far outside its segment to this far inside. That is thicker than a
// step, so no ray skips it, and as thick as the probes are apart, so no blur crosses it.
const BAND_PX = vec2f(6.0, -10.0);
const STEP_PX = 12.0;
const STEPS = 18;
const RAYS = 24;
const BRIGHTEST_CELL = 4.0;
// A wall faces the room squarely, while the floor only grazes it.
const FROM_WALLS = 1.5;
const FROM_FLOOR = 0.2;
// However many beams there are, the bounce stays well under them, so that their edges show.
const MOST_BOUNCE = 0.16;

fn grid_origin() -> vec2f {
    return floor(frame.camera / PROBE_PX) * PROBE_PX;
}

fn grid_px() -> vec2f {
    return (ceil(frame.picture_px / PROBE_PX) + 1.0) * PROBE_PX;
}

// What the surface at one place gives back of the light that falls at another.
fn reflected(surface: vec2f, lit_at: vec2f) -> vec3f {
    let share = (lit_at - frame.camera) / frame.picture_px;
    let torch = torchlight_from_texel(textureSampleLevel(torches, bilinear, share, 0.0));
    let light = frame.beam_colour.rgb * torch.beam + frame.halo_colour.rgb * torch.halo + 2.4 * textureSampleLevel(lamplight, bilinear, share, 0.0).rgb;
    let colour = textureSampleLevel(source, bilinear, (surface - frame.camera) / frame.picture_px, 0.0).rgb;
    return sqrt(linear_from_srgb(colour) * light / BRIGHTEST_CELL);
}

@fragment
fn reflect_floor(in: Covering) -> @location(0) vec4f {
    let world = grid_origin() + in.share * grid_px();
    return vec4f(reflected(world, world), 0.0);
}

struct Band {
    @builtin(position) position: vec4f,
    // Level with this pixel, on the wall's segment.
    @location(0) world: vec2f,
    @location(1) outward: vec2f,
}

@vertex
fn place_wall(@builtin(vertex_index) vertex: u32, @location(0) wall: vec4f) -> Band {
    let corner = quad_corner(vertex);
    let along = normalize(wall.zw - wall.xy);
    let outward = vec2f(along.y, -along.x);
    let world = mix(wall.xy - along * 3.0, wall.zw + along * 3.0, corner.x);
    let edge = world + outward * mix(BAND_PX.x, BAND_PX.y, corner.y);
    return Band(clip_from_share((edge - grid_origin()) / grid_px()), world, outward);
}

// A side of a wall is lit if the floor before it is, whatever falls on its other side.
@fragment
fn reflect_wall(in: Band) -> @location(0) vec4f {
    return vec4f(reflected(in.world - in.outward * 5.0, in.world + in.outward * 12.0), 1.0);
}

// Each probe looks all around it, as far as the first wall.
@fragment
fn gather(in: Covering) -> @location(0) vec4f {
    let probe = in.share * grid_px() / CELL_PX;
    let last_cell = grid_px() / CELL_PX - 1.0;
    var sum = vec3f(0.0);
    for (var ray = 0; ray < RAYS; ray++) {
        let angle = (f32(ray) + 0.5) * (6.2831853 / f32(RAYS));
        let stride = vec2f(cos(angle), sin(angle)) * (STEP_PX / CELL_PX);
        // Neighbouring rays step out of time, which hides the steps.
        var steps = fract(f32(ray) * 0.618) * 0.5;
        var is_open = 1.0;
        for (var nth = 0; nth < STEPS; nth++) {
            let cell = textureLoad(source, vec2i(clamp(probe + stride * steps, vec2f(0.0), last_cell)), 0);
            let fade = 1.0 - steps / f32(STEPS);
            sum += cell.rgb * cell.rgb * (is_open * fade * mix(FROM_FLOOR, FROM_WALLS, cell.a));
            is_open *= 1.0 - cell.a;
            steps += 1.0;
        }
    }
    let light = sum * (BRIGHTEST_CELL / f32(RAYS));
    return vec4f(light / (1.0 + max(light.r, max(light.g, light.b)) / MOST_BOUNCE), 1.0);
}

// Added to the lamplight, so the lighting pass pays nothing for it.
@fragment
fn spread(in: Covering) -> @location(0) vec4f {
    let world = frame.camera + in.share * frame.picture_px;
    return textureSampleLevel(source, bilinear, (world - grid_origin()) / grid_px(), 0.0);
}
