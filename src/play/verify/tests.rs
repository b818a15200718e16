//! These need an adapter. Edited shaders stand in for drivers, both faulty ones and sound ones.

use std::path::Path;

use super::*;
use crate::render::tests::shared_gpu;

/// One that takes every shortcut, with these edits in its shaders.
fn edited(gpu: &Gpu, edits: &[[&str; 2]]) -> Gpu {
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
fn a_black_picture_fails() {
    let gpu = edited(&shared_gpu(), &[["+ dither, 1.0)", "* 0.0, 1.0)"]]);
    assert_eq!(failures(&gpu), ["low", "medium", "high"]);
}
