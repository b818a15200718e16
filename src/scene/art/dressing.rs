//! Other looks for the room, put together from small sheets so that the page stays small.
//!
//! A dressing is the room's top left quarter, which is mirrored into the others, and under that a
//! square of floor, which fills the quarter's holes. `tools/art/dressings.py` draws them.

use image::RgbaImage;

/// The thin walls at the sides and the bottom stay as they are, with their candles.
const SIDE_WALL_PX: u32 = 14;
const BOTTOM_WALL_PX: u32 = 8;
/// Down to the middle of the floor.
const QUARTER_HEIGHT_PX: u32 = 380;
const FLOOR_SQUARE_PX: u32 = 128;

pub fn dress(mut room: RgbaImage, dressing: &RgbaImage) -> RgbaImage {
    let (width, height) = room.dimensions();
    for y in 0..height - BOTTOM_WALL_PX {
        for x in SIDE_WALL_PX..width - SIDE_WALL_PX {
            let mirrored = (x.min(width - 1 - x), y.min(2 * QUARTER_HEIGHT_PX - 1 - y));
            let floor = (x % FLOOR_SQUARE_PX, QUARTER_HEIGHT_PX + y % FLOOR_SQUARE_PX);
            room[(x, y)] = dressing[if dressing[mirrored][3] < 128 {
                floor
            } else {
                mirrored
            }];
        }
    }
    room
}
