//! These need an adapter. Edited shaders stand in for drivers, both faulty ones and sound ones.

use std::path::Path;

use super::*;
use crate::render::tests::{open_gpu, shared_gpu};

/// One that takes every shortcut, with these edits in its shaders.
fn edited(gpu: &Gpu, edits: &[[&str; 2]]) -> Gpu {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let folders = [folder.join("fast"), folder].map(|folder| folder.read_dir().unwrap());
    let files = folders
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path());
    let wgsl = String::from_iter(files.flat_map(std::fs::read_to_string));
    for [old, _] in edits {
        assert!(wgsl.contains(old), "no shader has {old:?}");
    }
    let mut gpu = gpu.clone();
    gpu.summary.software = true;
    gpu.shader_edits = Vec::from_iter(edits.iter().map(|edit| edit.map(str::to_owned)));
    gpu
}

fn verify(gpu: &Gpu) -> Result<Vec<Check>> {
    let mut verification = Verification::start(gpu);
    (0..=FRAMES.len())
        .find_map(|_| verification.poll())
        .unwrap()
}

fn failures(gpu: &Gpu) -> Vec<&'static str> {
    let mut checks = verify(gpu).unwrap();
    for check in &checks {
        println!("{}: {}", check.name, check.detail);
        assert_eq!(check.difference.is_some(), !check.passed);
    }
    checks.retain(|check| !check.passed);
    for check in &checks {
        let picture = check.difference.as_ref().unwrap();
        assert!(picture.pixels().any(|pixel| pixel.0 == [255, 0, 0]));
    }
    checks.iter().map(|check| check.name).collect()
}

/// Stricter than the checks, so that a change to the look never uses up what a driver may need.
#[test]
fn the_references_are_what_the_renderer_draws() {
    let gpu = shared_gpu();
    let mut offscreen = Offscreen::new(gpu.clone(), stage::SCREEN).unwrap();
    let mut stage = Stage::new();
    for (name, quality) in Quality::NAMES {
        let options = Set::Room.options(quality, PLAIN);
        (offscreen.draw(&stage.scene(Set::Room, quality), &options)).unwrap();
        let drawn = reference::blocks_of(&offscreen.read().unwrap());
        if std::env::var_os("BOO_BLESS").is_some() {
            let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
            drawn.save(assets.join(reference::path(name))).unwrap();
            continue;
        }
        let expected = reference::embedded(name).unwrap();
        let offs = drawn.iter().zip(&*expected).map(|(a, b)| a.abs_diff(*b));
        let far_off = offs.clone().filter(|&off| off > 3).count();
        let mean = offs.map(f32::from).sum::<f32>() / drawn.len() as f32;
        assert!(
            far_off <= 12 && mean < 0.4,
            "{name}: {far_off} are far off, and the mean by {mean}; BOO_BLESS=1 makes it anew"
        );
    }
}

#[test]
fn this_adapter_passes_every_check_with_a_gpus_shortcuts_and_with_all() {
    let mut gpu = shared_gpu().clone();
    for is_software in [false, true] {
        gpu.summary.software = is_software;
        assert_eq!(failures(&gpu), [""; 0]);
    }
}

#[test]
fn each_check_fails_on_a_broken_shader() {
    let far_light = "return lit_pixel(in, surface_at(in), Light(), 1.0, 1.0);";
    let with_a_gap = format!("if in.position.y < 1.0 {{ discard; }} {far_light}");
    let faults: [([&str; 2], &[&str]); 6] = [
        // The beam is a fraction of a pixel too wide.
        (["sides >= vec3f(0.0)", "sides >= vec3f(-25.0)"], &["beam"]),
        // Changed records never reach the GPU.
        (["return in.record;", "return vec4u(0u);"], &["shortcuts"]),
        // One row keeps what the frame before left there.
        ([far_light, &with_a_gap], &["shortcuts", "repeat"]),
        // All is black.
        (
            ["+ dither, 1.0)", "* 0.0, 1.0)"],
            &["low", "medium", "high"],
        ),
        // Nothing has a contact shadow.
        (["SHADOW, 1.0)", "1.0)"], &["medium", "high"]),
        // Nothing blooms.
        (["STRENGTH / 16.0", "0.0"], &["high"]),
    ];
    let gpu = shared_gpu();
    for (edit, expected) in faults {
        assert_eq!(failures(&edited(&gpu, &[edit])), expected, "{edit:?}");
    }
}

#[test]
fn a_driver_that_takes_every_liberty_that_the_apis_allow_passes() {
    let helpers = "
        // A texel of lamplight is four pixels wide, and only round lights are drawn there.
        fn snapped(at: vec2f, radius: f32) -> vec2f {
            let steps = select(16.0, 4.0, radius > 0.0);
            return floor(at * steps) / steps;
        }
        fn coarsely(image: texture_2d<f32>, how: sampler, at: vec2f, level: f32) -> vec4f {
            let steps = 16.0 * vec2f(textureDimensions(image));
            return textureSampleLevel(image, how, round(at * steps) / steps, level);
        }
        const DOWN_8 = -0.499 / 255.0;
        const DOWN_10 = -0.499 / 1023.0;
        struct Covering {";
    let liberties = [
        [
            "clip_from_world(world).xy",
            "clip_from_world(snapped(world, light_and_depth.z)).xy",
        ],
        [
            "(edge - grid_origin())",
            "(edge - CELL_PX / 16.0 - grid_origin())",
        ],
        ["textureSampleLevel(", "coarsely("],
        ["sin(", "sin(0.0005 + "],
        ["cos(", "cos(-0.0005 + "],
        // Every target rounds down.
        ["+ dither", "+ dither + DOWN_8"],
        ["* in.colour.r", "* in.colour.r + DOWN_8"],
        ["/ BRIGHTEST_CELL)", "/ BRIGHTEST_CELL) + DOWN_8"],
        ["0.08 * far", "0.08 * far + DOWN_10"],
        ["(STRENGTH / 16.0)", "(STRENGTH / 16.0) + DOWN_10"],
        ["7.0 * reach)", "7.0 * reach) + DOWN_10"],
        ["0.0).r,", "0.0).r + DOWN_10,"],
        ["/ MOST_BOUNCE)", "/ MOST_BOUNCE) + DOWN_10"],
        ["grid_px(), 0.0)", "grid_px(), 0.0) + DOWN_10"],
        ["struct Covering {", helpers],
    ];
    assert_eq!(failures(&edited(&shared_gpu(), &liberties)), [""; 0]);
}

#[test]
fn a_lost_device_is_an_error_and_no_verdict() {
    let _one_at_a_time = shared_gpu();
    let gpu = open_gpu();
    let mut verification = Verification::start(&gpu);
    assert!(verification.poll().is_none());
    gpu.device.destroy();
    let verdict = (0..FRAMES.len()).find_map(|_| verification.poll());
    assert!(verdict.unwrap().is_err());
    assert!(verification.poll().is_none());
}
