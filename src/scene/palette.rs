//! The colours that have a meaning. `assets/sprites/palette.gpl` has them all.

/// sRGB and alpha.
pub type Colour = [u8; 4];

pub const WHITE: Colour = [0xff, 0xff, 0xff, 0xff];
pub const TEXT: Colour = [0xf2, 0xee, 0xff, 0xff];
pub const DIM: Colour = [0x9a, 0x90, 0xc2, 0xff];
pub const ACCENT: Colour = [0xff, 0xd1, 0x66, 0xff];
/// The empty part of a gauge.
pub const SPENT: Colour = [0x3a, 0x2e, 0x62, 0xff];
pub const INK: Colour = [0x12, 0x0c, 0x24, 0xff];
/// The eyes of a boo that can catch, the markers that point at one, and nothing else.
pub const DANGER: Colour = [0xff, 0x3b, 0x5c, 0xff];
pub const FLAME_CORE: Colour = [0xff, 0xf6, 0xc9, 0xff];
pub const FLAME: Colour = [0xff, 0xb4, 0x3c, 0xff];
pub const SPIRIT: Colour = [0x7d, 0xf9, 0xe1, 0xff];

/// Texels of exactly these colours shine in the dark, in a skin too.
pub const GLOWING: [Colour; 4] = [DANGER, FLAME_CORE, FLAME, SPIRIT];

pub fn faded([red, green, blue, _]: Colour, opacity: f32) -> Colour {
    [red, green, blue, (opacity * 255.0) as u8]
}
