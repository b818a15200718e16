//! Comparing a picture with the one kept in `tests/snapshots/`.
//!
//! A snapshot is half as wide and high as its picture, and lacks the three bits that the dither
//! fills, which makes it a twelfth of the size. Drivers differ from each other by rounding, and in
//! lone pixels on an edge. A fault shows as a mark of several pixels, or as a drift in brightness.

use std::path::Path;

use glam::{UVec2, uvec2, vec2};
use image::{RgbImage, imageops};

use super::{FULL, full_scene, mid_game, shared_gpu, shoot};
use crate::{
    modes::MAIN_MODE,
    render::{Offscreen, Quality, RenderOptions},
    scene::{Align, Size, palette},
};

/// Two of a snapshot's steps.
const FAR_OFF: u8 = 16;
/// So many pixels that are far off, within so many of each other, are a mark.
const MARK_PIXELS: usize = 3;
const MARK_REACH_PX: u32 = 6;
/// How much brighter or darker the picture may be, and each tile of it, as a share.
const MOST_DRIFT: f64 = 0.015;
const MOST_DRIFT_IN_A_TILE: f64 = 0.06;
const TILE_PX: u32 = 32;

fn reduced(picture: &RgbImage) -> RgbImage {
    RgbImage::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        let four = [0, 1, 2, 3].map(|nth| picture.get_pixel(2 * x + nth % 2, 2 * y + nth / 2));
        let mean = |channel| (four.iter().map(|it| u16::from(it[channel])).sum::<u16>() + 2) / 4;
        [0, 1, 2]
            .map(|channel| (mean(channel) as u8).saturating_add(4) & !7)
            .into()
    })
}

fn find_mark(actual: &RgbImage, expected: &RgbImage) -> Option<UVec2> {
    let far_off: Vec<UVec2> = (actual.enumerate_pixels().zip(expected.pixels()))
        .filter(|((.., a), b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) >= FAR_OFF))
        .map(|((x, y, _), _)| uvec2(x, y))
        .collect();
    far_off.iter().copied().find(|pixel| {
        let is_near = |other: &&UVec2| pixel.chebyshev_distance(**other) <= MARK_REACH_PX;
        far_off.iter().filter(is_near).count() >= MARK_PIXELS
    })
}

/// By how much of its brightness a channel has changed, at most.
fn drift(actual: &RgbImage, expected: &RgbImage) -> f64 {
    let of_channel = |channel: usize| {
        let [actual, expected] = [actual, expected].map(|picture| {
            // The offset keeps a share of next to nothing from counting.
            let values = picture.pixels().map(|pixel| u64::from(pixel[channel]) + 8);
            values.sum::<u64>() as f64
        });
        (actual / expected - 1.0).abs()
    };
    (0..3).map(of_channel).fold(0.0, f64::max)
}

fn compare(actual: &RgbImage, expected: &RgbImage) -> Result<(), String> {
    if actual.dimensions() != expected.dimensions() {
        return Err("its size has changed".to_owned());
    }
    if let Some(mark) = find_mark(actual, expected) {
        return Err(format!("it differs at {}", mark * 2));
    }
    let whole = drift(actual, expected);
    if whole > MOST_DRIFT {
        return Err(format!("its brightness is off by {:.1}%", whole * 100.0));
    }
    let starts = |side: u32| (0..side / TILE_PX).map(|nth| nth * TILE_PX);
    for (x, y) in starts(actual.width()).flat_map(|x| starts(actual.height()).map(move |y| (x, y)))
    {
        let [actual, expected] = [actual, expected]
            .map(|picture| imageops::crop_imm(picture, x, y, TILE_PX, TILE_PX).to_image());
        if drift(&actual, &expected) > MOST_DRIFT_IN_A_TILE {
            return Err(format!("its brightness is off near {}", uvec2(x, y) * 2));
        }
    }
    Ok(())
}

/// `BOO_BLESS=1` saves a picture that does not match as the new snapshot.
pub fn assert_matches_snapshot(name: &str, picture: &RgbImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"));
    let actual = reduced(picture);
    let expected = image::open(&path).map_err(|error| error.to_string());
    let Err(fault) = expected.and_then(|expected| compare(&actual, &expected.into_rgb8())) else {
        return;
    };
    if std::env::var_os("BOO_BLESS").is_some() {
        return actual.save(&path).unwrap();
    }
    let saved = std::env::temp_dir().join(format!("boo-{name}.png"));
    picture.save(&saved).unwrap();
    panic!("{name}: {fault}; see {}", saved.display());
}

#[test]
fn any_digit_swapped_for_another_is_noticed_in_either_font() {
    let game = mid_game(MAIN_MODE);
    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    // Each way that a glyph can lie on the snapshot's coarser grid.
    let places = [(100, 100), (201, 100), (300, 101), (401, 101)];
    let kinds = [
        (Size::Small, palette::DIM, 0),
        (Size::Large, palette::TEXT, 100),
    ];
    let pictures: Vec<RgbImage> = (0..10)
        .map(|digit| {
            let mut scene = full_scene(&game);
            for (size, colour, below) in kinds {
                for (x, y) in places {
                    let at = vec2(x as f32, (y + below) as f32);
                    (scene.overlay).text(&digit.to_string(), at, Align::Left, size, colour);
                }
            }
            reduced(&shoot(
                &mut offscreen,
                &scene,
                RenderOptions::at(Quality::Low),
            ))
        })
        .collect();
    for (a, b) in (0..10).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for ((size, _, below), (x, y)) in kinds.iter().flat_map(|kind| places.map(|at| (kind, at)))
        {
            let [one, other] = [a, b].map(|digit| {
                imageops::crop_imm(&pictures[digit], x / 2 - 10, (y + below) / 2 - 20, 40, 40)
                    .to_image()
            });
            assert!(
                find_mark(&one, &other).is_some(),
                "{a} for {b}, {size:?}, at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_picture_that_is_a_twentieth_darker_is_noticed_and_rounding_is_not() {
    let game = mid_game(MAIN_MODE);
    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    let picture = shoot(
        &mut offscreen,
        &full_scene(&game),
        RenderOptions::at(Quality::Low),
    );
    let is_noticed = |change: &dyn Fn(usize, u8) -> u8| {
        let mut changed = picture.clone();
        (changed.iter_mut().enumerate()).for_each(|(nth, value)| *value = change(nth, *value));
        compare(&reduced(&changed), &reduced(&picture)).is_err()
    };
    assert!(is_noticed(
        &|_, value| (f32::from(value) * 0.95).round() as u8
    ));
    assert!(!is_noticed(&|nth, value| {
        value.saturating_add_signed((crate::sim::scramble(nth as u32) % 3) as i8 - 1)
    }));
}
