//! Animated GIFs. One palette serves the whole GIF, so nothing shimmers, and each frame stores only
//! the pixels that changed.

use std::io::Write;

use color_quant::NeuQuant;
use gif::EncodingError;
use glam::UVec2;
use image::RgbImage;

pub const USUAL_SIZE: UVec2 = UVec2::new(640, 360);
/// Twenty frames a second: GIF counts in hundredths, and three ticks are exactly five.
pub const TICKS_PER_FRAME: u32 = 3;
const HUNDREDTHS_PER_FRAME: u16 = 5;
/// How many pictures a palette is made from.
pub const PALETTE_PICTURES: u32 = 8;
const UNCHANGED: u8 = 255;
/// A pixel that is within this of what is shown, summed over its channels, is left as it is.
const TOLERANCE: u32 = 16;

/// RGBA samples for the palette.
#[derive(Default)]
pub struct Colours(Vec<u8>);

impl Colours {
    /// Most of a picture is dark floor, which would take every colour, so the rare bright pixels
    /// count many times over.
    pub fn add(&mut self, image: &RgbImage) {
        let stride = (image.pixels().len() / 100_000).max(1);
        for pixel in image.pixels().step_by(stride) {
            let [red, green, blue] = pixel.0;
            let weight = 1 + usize::from(red.max(green).max(blue)) / 48;
            let copies = std::iter::repeat_n([red, green, blue, 255], weight * weight);
            self.0.extend(copies.flatten());
        }
    }

    /// Its time goes by `most_samples`.
    pub fn palette(&self, most_samples: usize) -> Palette {
        let one_in = (self.0.len() / 4).div_ceil(most_samples).max(1);
        Palette::new(NeuQuant::new(one_in as i32, UNCHANGED.into(), &self.0))
    }
}

pub struct Encoder<Out: Write> {
    gif: gif::Encoder<Out>,
    palette: Palette,
    shown: Vec<Option<[u8; 3]>>,
}

impl<Out: Write> Encoder<Out> {
    pub fn new(out: Out, size: UVec2, palette: Palette) -> Result<Self, EncodingError> {
        let mut gif = gif::Encoder::new(out, size.x as u16, size.y as u16, &palette.rgb)?;
        gif.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            gif,
            palette,
            shown: vec![None; size.element_product() as usize],
        })
    }

    /// It stays on show for as long as so many `frames`.
    pub fn add(&mut self, image: &RgbImage, frames: u16) -> Result<(), EncodingError> {
        let pixels = image.pixels().zip(&mut self.shown);
        let indices: Vec<u8> = pixels
            .map(|(pixel, shown)| self.palette.update(pixel.0, shown))
            .collect();
        let (width, height) = (image.width() as u16, image.height() as u16);
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        (frame.delay, frame.dispose) = (frames * HUNDREDTHS_PER_FRAME, gif::DisposalMethod::Keep);
        self.gif.write_frame(&frame)
    }

    pub fn written(&self) -> &Out {
        self.gif.get_ref()
    }

    pub fn finish(self) -> Result<Out, EncodingError> {
        self.gif.into_inner()
    }
}

pub struct Palette {
    quantiser: NeuQuant,
    rgb: Vec<u8>,
    /// The nearest entry to each colour of six bits a channel, found when first needed.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    fn new(quantiser: NeuQuant) -> Self {
        let mut rgb = quantiser.color_map_rgb();
        rgb.resize(256 * 3, 0);
        Self {
            quantiser,
            rgb,
            nearest: vec![None; 1 << 18],
        }
    }

    fn update(&mut self, wanted: [u8; 3], shown: &mut Option<[u8; 3]>) -> u8 {
        let difference = |shown: [u8; 3]| -> u32 {
            let in_channel = |nth: usize| u32::from(shown[nth].abs_diff(wanted[nth]));
            (0..3).map(in_channel).sum()
        };
        if shown.is_some_and(|shown| difference(shown) <= TOLERANCE) {
            return UNCHANGED;
        }
        let [red, green, blue] = wanted;
        let key = wanted
            .iter()
            .fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        let index = *self.nearest[key]
            .get_or_insert_with(|| self.quantiser.index_of(&[red, green, blue, 255]) as u8);
        let colour = self.rgb.as_chunks().0[usize::from(index)];
        if shown.replace(colour) == Some(colour) {
            UNCHANGED
        } else {
            index
        }
    }
}
