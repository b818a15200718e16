// `light`, less what is known to add nothing: the torches far from Mario, and the flashes, the
// blackout and the iris in a steady dark.

@fragment
fn light_far(in: Picture) -> @location(0) vec4f {
    let surface = surface_at(in);
    let given = Light(flashes(surface.a), vec3f(0.0));
    return lit_pixel(in, surface, given, left_by_blackout(surface.a, in.position.xy), iris_at(in.position.xy));
}

@fragment
fn light_steady(in: Picture) -> @location(0) vec4f {
    return lit_pixel(in, surface_at(in), torchlight_at(in.position.xy), 1.0, 1.0);
}

@fragment
fn light_far_and_steady(in: Picture) -> @location(0) vec4f {
    return lit_pixel(in, surface_at(in), Light(), 1.0, 1.0);
}
