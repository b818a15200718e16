// The beam mask: the test of `src/sim/beam.rs`, on the very corners that the CPU used.
// It knows no angle and no length of its own, so what is lit is what is hit.

// A triangle in world pixels.
struct Beam {
    apex: vec2f,
    left: vec2f,
    right: vec2f,
}

struct BeamSample {
    // 1 inside the beam or on its edge, 0 elsewhere. The rest means something only inside.
    mask: f32,
    // From 0 at the torch to 1 at the far edge.
    depth: f32,
    // From 0 on the centre line to 1 at either side.
    off_centre: f32,
}

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn sample_beam(beam: Beam, world: vec2f) -> BeamSample {
    let doubled_area = cross_2d(beam.left - beam.apex, beam.right - beam.apex);
    // One cross product per edge. A point is inside when each has the sign of the area, and a
    // collapsed triangle has no inside.
    let sides = sign(doubled_area) * vec3f(
        cross_2d(beam.right - beam.left, world - beam.left),
        cross_2d(beam.apex - beam.right, world - beam.right),
        cross_2d(beam.left - beam.apex, world - beam.apex),
    );
    // The same products, as shares of the area, say where in the triangle the point is.
    let depth = 1.0 - sides.x / max(abs(doubled_area), 1e-6);
    let off_centre = abs(sides.y - sides.z) / max(sides.y + sides.z, 1e-6);
    if doubled_area != 0.0 && all(sides >= vec3f(0.0)) {
        return BeamSample(1.0, depth, off_centre);
    }
    return BeamSample(0.0, 1.0, 1.0);
}
