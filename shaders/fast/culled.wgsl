// Places the boos that `src/render/fast/culling` has posed and trimmed.

// An instance is four boos, of two triangles each. A boo is three pairs of 16-bit numbers: its
// corner, its size and its corner in the atlas.
@vertex
fn place_four_boos(
    @builtin(vertex_index) vertex: u32,
    @location(0) first: vec3i,
    @location(1) second: vec3i,
    @location(2) third: vec3i,
    @location(3) fourth: vec3i,
) -> Untinted {
    let boo = select(select(first, second, vertex >= 6u), select(third, fourth, vertex >= 18u), vertex >= 12u);
    let x = (boo << vec3u(16u)) >> vec3u(16u);
    let y = boo >> vec3u(16u);
    // A bit for each vertex: whether it is on the right, and whether it is at the bottom.
    let corner = vec2f((vec2u(0xcb2cb2u, 0xb2cb2cu) >> vec2u(vertex)) & vec2u(1u));
    let reach = corner * vec2f(vec2i(x[1], y[1]));
    return Untinted(clip_from_place(vec2i(x[0], y[0]), reach), vec2f(vec2i(x[2], y[2])) + reach);
}
