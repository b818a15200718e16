// What every pass knows about the frame. `src/render/uniforms.rs` fills it in, and a test there
// checks that the two layouts agree.

// 0 is low, 1 medium and 2 high. Each is a pipeline of its own, without the code that it skips.
override QUALITY: u32 = 0u;

struct Frame {
    // The world position of the picture's top left corner.
    camera: vec2f,
    picture_px: vec2f,
    screen_px: vec2f,
    // Where the picture and the overlay start on the screen.
    picture_origin: vec2f,
    overlay_origin: vec2f,
    // The size of the swarm's glow map, in picture pixels.
    glow_extent_px: vec2f,
    // Also the centre of what can be seen in a blackout.
    iris_centre: vec2f,
    // Screen pixels to each of theirs.
    picture_scale: f32,
    overlay_scale: f32,

    iris_radius_px: f32,
    ambient: f32,
    lightning: f32,
    beam_brightness: f32,
    seconds: f32,
    blackout: f32,
    sight_px: f32,
    flood: vec4f,
    beam_colour: vec4f,
    halo_colour: vec4f,
    moon_colour: vec4f,
    dark_colour: vec4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var bilinear: sampler;

// A quad is a strip of four vertices with no buffer behind it: (0, 0), (1, 0), (0, 1), (1, 1).
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

// `share` runs from (0, 0) at the top left of the target to (1, 1) at its bottom right.
fn clip_from_share(share: vec2f) -> vec4f {
    return vec4f(share * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

fn clip_from_world(world: vec2f) -> vec4f {
    return clip_from_share((world - frame.camera) / frame.picture_px);
}

struct Covering {
    @builtin(position) position: vec4f,
    @location(0) share: vec2f,
}
