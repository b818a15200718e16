// Poses the boos: from the simulation's own 16-byte record to the corner of a quad.
//
// It is the twin of `Record` in `src/sim/swarm/record.rs` and of `Poser` in
// `src/scene/swarm_view.rs`, and tests hold the two to the same pixels.

// A flipbook. Its cells are counted row by row.
struct Cells {
    first: u32,
    frames: u32,
    ticks_per_frame: u32,
    columns: u32,
}

struct PoseRules {
    chasing: Cells,
    appearing: Cells,
    shy: Cells,
    shrinking: Cells,
    dazed: Cells,
    gaze: vec2f,
    size_px: vec2i,
    tick: u32,
    rewind: f32,
    appear_ticks: u32,
    ticks_to_banish: u32,
    @size(16) dazed_below_hold: u32,
}

struct Swarm {
    rules: PoseRules,
    field: vec2f,
    sheet_origin: vec2u,
    tick: u32,
    // The `Specks` of `src/scene/far_swarm.rs`.
    speck_size_px: u32,
    speck_depth: u32,
    speck_pace_scale: u32,
}

@group(2) @binding(0) var<uniform> swarm: Swarm;
// A texel is x, y, a heading and a mood, and a row is a block.
@group(2) @binding(1) var records: texture_2d<u32>;

// The bits of `src/sim/swarm/mood.rs`.
const HOLD = 0xfffu;
const APPEARING = 0x1000u;
const EXPOSURE_SHIFT = 13u;
const PERSONA_SHIFT = 21u;
const PX_PER_UNIT = 1.0 / 2048.0;

struct Boo {
    position: vec2f,
    velocity: vec2f,
    persona: u32,
    // Ticks until it may move again. The other two mean something only until then.
    hold: u32,
    is_appearing: bool,
    exposure: u32,
}

// A record is the boo as it was `age` ticks ago. Since then it has flown straight, or waited.
fn boo_now(record: vec4u, age: u32) -> Boo {
    let heading = bitcast<i32>(record.z);
    let velocity = vec2f(vec2i(heading << 16u, heading) >> vec2u(16u)) * PX_PER_UNIT;
    let mood = record.w;
    return Boo(
        clamp(bitcast<vec2f>(record.xy) + velocity * f32(age), vec2f(0.0), swarm.field),
        velocity,
        mood >> PERSONA_SHIFT,
        max(mood & HOLD, age) - age,
        (mood & APPEARING) != 0u,
        (mood >> EXPOSURE_SHIFT) & 0xffu,
    );
}

// The nearest pixel, between two ticks. Adding 0.5 would make a sum of three floats, which a
// compiler may reorder, and so round otherwise than the CPU does.
fn centre_px(boo: Boo) -> vec2i {
    let half_pixels = vec2i((boo.position - boo.velocity * swarm.rules.rewind) * 2.0);
    return (half_pixels + 1) >> vec2u(1u);
}

// 0 is east, and on clockwise in eighths of a turn.
fn compass_index(direction: vec2f) -> u32 {
    let threshold = abs(direction.yx) * 0.41421357;
    let is_before = direction < -threshold;
    let is_after = direction > threshold;
    let row = select(select(vec3u(4u, 2u, 0u), vec3u(3u, 2u, 1u), is_after.y), vec3u(5u, 6u, 7u), is_before.y);
    return select(select(row.y, row.z, is_after.x), row.x, is_before.x);
}

// A flipbook's first cell and its length, and how many frames it has played, as a fraction.
fn looped(cells: Cells, tick: u32) -> vec4u {
    return vec4u(cells.first, cells.frames, tick, cells.ticks_per_frame);
}

fn part_way(cells: Cells, done: u32, whole: u32) -> vec4u {
    return vec4u(cells.first, cells.frames, min(done * cells.frames, whole * cells.frames - 1u), whole);
}

// Its column and row in the sheet.
fn cell_of(boo: Boo) -> vec2u {
    let rules = swarm.rules;
    let own_tick = rules.tick + boo.persona;
    var playing = looped(rules.shy, own_tick);
    if boo.hold == 0u {
        playing = looped(rules.chasing, own_tick);
        playing.x += compass_index(rules.gaze - boo.position) * rules.chasing.columns;
    } else if boo.is_appearing {
        playing = part_way(rules.appearing, max(rules.appear_ticks, boo.hold) - boo.hold, rules.appear_ticks);
    } else if boo.hold < rules.dazed_below_hold {
        playing = looped(rules.dazed, own_tick);
    } else if boo.exposure * 2u > rules.ticks_to_banish {
        playing = part_way(rules.shrinking, boo.exposure * 2u - rules.ticks_to_banish, rules.ticks_to_banish);
    }
    let cell = playing.x + playing.z / playing.w % playing.y;
    let row = u32((f32(cell) + 0.5) / f32(rules.chasing.columns));
    return vec2u(cell - row * rules.chasing.columns, row);
}

// Each boo bobs at its own pace and from its own phase.
fn bob_px(persona: u32) -> i32 {
    let phase = (swarm.rules.tick * (12u + persona % 7u) + persona * 37u) >> 6u;
    let rise = (5 - abs(i32(phase & 7u) - 4)) >> 1u;
    return select(-rise, rise, (phase & 8u) == 0u);
}

// An instance is a block of boos, and each boo is four of its vertices.
@vertex
fn pose_boo(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) block: u32,
    @location(0) written_at: u32,
) -> Untinted {
    let boo = boo_now(textureLoad(records, vec2u(vertex >> 2u, block), 0), swarm.tick - written_at);
    let size = swarm.rules.size_px;
    let top_left = centre_px(boo) - (size >> vec2u(1u)) + vec2i(0, bob_px(boo.persona));
    let uncut = vec2f(top_left) + quad_corner(vertex & 3u) * vec2f(size);
    // Cut to the picture, so that no triangle is left for the driver to clip.
    let corner = clamp(uncut, frame.camera, frame.camera + frame.picture_px);
    let source = swarm.sheet_origin + cell_of(boo) * vec2u(size);
    return Untinted(clip_from_world(corner), vec2f(source) + corner - vec2f(top_left));
}
