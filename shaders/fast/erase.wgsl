// `skipped_clears.rs` draws this over a small box, in place of clearing a whole target.

@fragment
fn erase(in: Covering) -> @location(0) vec4f {
    return vec4f(0.0);
}
