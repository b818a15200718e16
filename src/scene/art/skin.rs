//! A player's own pictures for some of the sheets.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Result, bail};
use glam::UVec2;
use image::{Rgba, RgbaImage};

use super::Sheet;
use crate::scene::picture::{self, is_hole};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin(BTreeMap<Sheet, Arc<RgbaImage>>);

impl Skin {
    /// Replaces one sheet, or says why `png` cannot.
    pub fn replace(&mut self, sheet: Sheet, png: &[u8]) -> Result<()> {
        let (size, expected) = (picture::size_of(png)?, sheet.built_in_size());
        if size % expected != UVec2::ZERO || size.x / expected.x != size.y / expected.y {
            let (grid, cell) = (sheet.grid(), expected / sheet.grid());
            let cells = match grid {
                UVec2::ONE => String::new(),
                _ => format!(" ({} by {} cells of {}x{})", grid.x, grid.y, cell.x, cell.y),
            };
            let [size, expected] = [size, expected].map(|size| format!("{}x{}", size.x, size.y));
            bail!("the picture is {size}, but must be {expected}{cells}, or a whole multiple");
        }
        let mut image = picture::decode(png)?;
        if size != expected {
            image = picture::resized(&image, expected);
        }
        if !image.pixels().any(|&texel| is_hole(texel)) {
            clear_backdrop(&mut image, &sheet.built_in());
        }
        self.0.insert(sheet, Arc::new(image));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn image(&self, sheet: Sheet) -> RgbaImage {
        let own = self.0.get(&sheet).map(|own| RgbaImage::clone(own));
        own.unwrap_or_else(|| sheet.built_in())
    }
}

/// A sheet saved without its holes has a backdrop: the colour that fills the built-in sheet's.
fn clear_backdrop(image: &mut RgbaImage, built_in: &RgbaImage) {
    let holes = built_in.enumerate_pixels().filter(|(.., it)| is_hole(**it));
    let mut places: Vec<(u32, u32)> = holes.map(|(x, y, _)| (x, y)).collect();
    let Some(backdrop) = backdrop(image, &places) else {
        return;
    };
    // White, black and grey are in the figures too, so only what reaches the outside goes.
    let Rgba([red, green, blue, _]) = backdrop;
    if red != green || green != blue {
        places = image.enumerate_pixels().map(|(x, y, _)| (x, y)).collect();
    }
    while let Some((x, y)) = places.pop() {
        if let Some(texel) = image
            .get_pixel_mut_checked(x, y)
            .filter(|it| **it == backdrop)
        {
            texel[3] = 0;
            places.extend([
                (x + 1, y),
                (x, y + 1),
                (x.wrapping_sub(1), y),
                (x, y.wrapping_sub(1)),
            ]);
        }
    }
}

/// `None` if the holes were painted over, or the whole sheet is one colour and so meant as it is.
fn backdrop(image: &RgbaImage, holes: &[(u32, u32)]) -> Option<Rgba<u8>> {
    let mut tally = BTreeMap::new();
    for &hole in holes {
        *tally.entry(image[hole].0).or_insert(0) += 1;
    }
    let (colour, count) = tally.into_iter().max_by_key(|&(_, count)| count)?;
    let has_figures = image.pixels().any(|texel| texel.0 != colour);
    (3 * count > holes.len() && has_figures).then_some(Rgba(colour))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{DynamicImage, ImageFormat};

    use super::*;

    fn worn(sheet: Sheet, image: DynamicImage) -> RgbaImage {
        let (mut png, mut skin) = (Cursor::new(Vec::new()), Skin::default());
        image.write_to(&mut png, ImageFormat::Png).unwrap();
        skin.replace(sheet, png.get_ref()).unwrap();
        skin.image(sheet)
    }

    fn seen(image: &RgbaImage) -> Vec<Option<&Rgba<u8>>> {
        image
            .pixels()
            .map(|it| (!is_hole(*it)).then_some(it))
            .collect()
    }

    #[test]
    fn a_sheet_with_no_holes_gets_none_by_losing_its_alpha() {
        let mut opaque = 0;
        for (sheet, image) in Sheet::all().map(|sheet| (sheet, sheet.built_in())) {
            if image.pixels().all(|texel| texel[3] == 255) {
                let saved = DynamicImage::from(image.clone()).into_rgb8();
                assert!(worn(sheet, saved.into()) == image, "{}", sheet.name());
                opaque += 1;
            }
        }
        assert!(opaque > 5);
    }

    #[test]
    fn a_sheet_may_be_any_whole_multiple_of_its_size() {
        let boo = Sheet::Boo.built_in();
        for times in [2, 3, 8] {
            let large = picture::resized(&boo, Sheet::Boo.built_in_size() * times);
            assert!(seen(&worn(Sheet::Boo, large.into())) == seen(&boo));
        }
    }

    #[test]
    fn a_backdrop_becomes_the_hole_and_white_within_a_figure_stays() {
        let tiles = Sheet::named("mansion-tiles").unwrap();
        for (sheet, backdrop) in [(Sheet::Boo, [255; 4]), (tiles, [255, 0, 255, 255])] {
            let mut meant = sheet.built_in();
            if sheet == Sheet::Boo {
                meant[(14, 8)] = Rgba(backdrop);
            }
            let mut flat = meant.clone();
            let holes = flat.pixels_mut().filter(|texel| is_hole(**texel));
            holes.for_each(|texel| texel.0 = backdrop);
            let worn = worn(sheet, flat.into());
            assert_eq!(is_hole(worn[(14, 8)]), is_hole(meant[(14, 8)]));
            // White at a figure's very edge cannot be told from the backdrop.
            for (worn, meant) in seen(&worn).into_iter().zip(seen(&meant)) {
                assert!(worn == meant || (worn, meant) == (None, Some(&Rgba([255; 4]))));
            }
        }
    }
}
