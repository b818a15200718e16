const FIELD = vec2(1280.0, 720.0);
const SPRITE = vec2(28.0, 24.0);

@group(0) @binding(0) var sprite: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32, @location(0) centre: vec2f) -> Corner {
    let uv = vec2f(vec2(index & 1u, index >> 1u));
    let pixel = centre + (uv - 0.5) * SPRITE;
    return Corner(vec4(pixel / FIELD * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn mask(in: Corner) -> @location(0) vec4f {
    let texel = textureSample(sprite, nearest, in.uv);
    if texel.a < 0.5 {
        discard;
    }
    return texel;
}
