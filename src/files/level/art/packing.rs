//! Puts pictures on one sheet, in rows from the tallest down.

use std::{cmp::Reverse, io::Cursor};

use anyhow::{Context, Result};
use glam::UVec2;
use image::{GenericImageView, ImageFormat, RgbaImage, SubImage};

use crate::{files::level::limits::at_most, scene::picture};

/// Half of the atlas. No mode needs more than the other half.
pub const MAX_SHEET_PX: UVec2 = UVec2::new(1960, 1016);
/// Parts of a picture may overlap, and so add up to more than it has.
const MAX_CUT_PIXELS: usize = 100_000_000;
/// A picture's edge goes on this far, so that its normals know nothing of its neighbours.
const BORDER_PX: u32 = 1;

pub struct Cut<'a> {
    pub pixels: SubImage<&'a RgbaImage>,
    pub size: UVec2,
}

pub struct Packed {
    pub png: Vec<u8>,
    pub size: UVec2,
    /// Left, top, width and height of each cut.
    pub sources: Vec<[u16; 4]>,
    /// Of their sizes, at which they all fit.
    pub share: f32,
}

pub fn pack(cuts: &[Cut]) -> Result<Packed> {
    let areas = cuts
        .iter()
        .map(|cut| (cut.pixels.width() * cut.pixels.height()) as usize);
    at_most(
        areas.fold(0, usize::saturating_add),
        MAX_CUT_PIXELS,
        "pixels in its tiles",
    )?;
    let mut shares = [1.0, 0.75, 0.5, 0.375, 0.25, 0.125].into_iter();
    let fitted = shares.find_map(|share| Some((share, lay_out(cuts, share)?)));
    let (share, places) = fitted.context("they are too many and too large for the game's sheet")?;

    let ends = places
        .iter()
        .map(|&(corner, size)| corner + size + BORDER_PX);
    let size = ends.fold(UVec2::ONE, UVec2::max);
    let mut sheet = RgbaImage::new(size.x, size.y);
    for (cut, &(corner, size)) in cuts.iter().zip(&places) {
        let scaled = picture::resized(&*cut.pixels, size);
        let (first, end) = (corner - BORDER_PX, corner + size + BORDER_PX);
        for y in first.y..end.y {
            for x in first.x..end.x {
                let inside = UVec2::new(x, y).saturating_sub(corner).min(size - 1);
                sheet[(x, y)] = scaled[inside.into()];
            }
        }
    }
    let mut png = Cursor::new(Vec::new());
    sheet.write_to(&mut png, ImageFormat::Png)?;
    let source =
        |(corner, size): (UVec2, UVec2)| [corner.x, corner.y, size.x, size.y].map(|px| px as u16);
    Ok(Packed {
        png: png.into_inner(),
        sources: places.into_iter().map(source).collect(),
        size,
        share,
    })
}

/// Each one's corner and size, if they fit.
fn lay_out(cuts: &[Cut], share: f32) -> Option<Vec<(UVec2, UVec2)>> {
    let scaled = |cut: &Cut| {
        // One picture that is larger than the sheet need not shrink the others.
        let most = (MAX_SHEET_PX / 2).as_vec2();
        let fit = (most / cut.size.as_vec2()).min_element().min(1.0);
        (cut.size.as_vec2() * fit * share)
            .round()
            .as_uvec2()
            .max(UVec2::ONE)
    };
    let mut places: Vec<_> = cuts.iter().map(|cut| (UVec2::ZERO, scaled(cut))).collect();
    let mut by_height: Vec<_> = places.iter_mut().collect();
    by_height.sort_by_key(|(_, size)| Reverse(size.y));
    let (mut next, mut bottom) = (UVec2::ZERO, 0);
    for (corner, size) in by_height {
        let room = *size + 2 * BORDER_PX;
        if next.x + room.x > MAX_SHEET_PX.x {
            next = UVec2::new(0, bottom);
        }
        (*corner, bottom) = (next + BORDER_PX, bottom.max(next.y + room.y));
        next.x += room.x;
    }
    (bottom <= MAX_SHEET_PX.y).then_some(places)
}
