//! The floor's tiles, lamps and candles.

use glam::{Vec2, Vec3};

use super::BOOKS;
use crate::{
    modes::mansion::game::{Mansion, candles::Candle},
    scene::{Origin, Scene, Sheet, candlelight, flicker, palette},
    sim::{Flip, Level, TICKS_PER_SECOND},
};

const LAMP_LIGHT: Vec3 = Vec3::new(0.48, 0.24, 0.08);
const CANDLE_LIGHT: Vec3 = Vec3::new(0.70, 0.42, 0.17);
const CANDLE_RADIUS_PX: f32 = 250.0;
/// A candle that waits to be lit has an ember's glow, so that it can be found.
const EMBER_LIGHT: Vec3 = Vec3::new(0.22, 0.16, 0.12);
const EMBER_RADIUS_PX: f32 = 44.0;
/// A candle sinks over its last few seconds.
const GUTTERING_TICKS: u32 = 5 * TICKS_PER_SECOND;

fn tileset() -> Sheet {
    Sheet::named("mansion-tiles").unwrap_or(Sheet::Room)
}

fn layers(level: &Level, above: bool) -> impl Iterator<Item = usize> {
    (0..level.layers.len()).filter(move |&nth| level.layers[nth].properties.is_on("above") == above)
}

pub fn draw_below(game: &Mansion, tick: u32, scene: &mut Scene) {
    let level = &game.floor.level;
    for (depth, nth) in layers(level, false).enumerate() {
        for shown in scene.tiles(level, nth, tileset(), tick) {
            // Nothing lies under the first layer, so it can be ground, which is cheaper to draw.
            let is_plain = shown.origin == Origin::BuiltIn && shown.tile.flip() == Flip::default();
            match depth == 0 && is_plain {
                true => scene.ground.extend(shown.sprite),
                false => scene.scenery.extend(shown.sprite),
            }
        }
    }
    draw_lamps(game, tick, scene);
    draw_candles(game, tick, scene);
}

pub fn draw_above(game: &Mansion, tick: u32, scene: &mut Scene) {
    for nth in layers(&game.floor.level, true) {
        let tiles = scene.tiles(&game.floor.level, nth, tileset(), tick);
        scene
            .actors
            .extend(tiles.iter().filter_map(|shown| shown.sprite));
    }
}

fn draw_lamps(game: &Mansion, tick: u32, scene: &mut Scene) {
    let (art, view) = (scene.art, scene.view());
    for (index, lamp) in (0..).zip(&game.floor.lamps) {
        if view.shrunk(-lamp.radius_px).contains(lamp.light) {
            scene.add_prop(
                art.flipbooks.flame.looped(tick.wrapping_add(index * 17)),
                lamp.flame,
            );
            let colour = candlelight(LAMP_LIGHT, tick, index);
            scene.add_lamp(lamp.light, lamp.radius_px, colour);
        }
    }
}

fn draw_candles(game: &Mansion, tick: u32, scene: &mut Scene) {
    let (art, near) = (scene.art, scene.view().shrunk(-CANDLE_RADIUS_PX));
    let candles = (0..).zip(game.placed_candles());
    for (index, (pos, candle)) in candles.filter(|&(_, (pos, _))| near.contains(pos)) {
        let dark = art.sprite(BOOKS.candelabra_dark.nth(0), pos);
        let (sprite, radius_px, colour) = match candle {
            Candle::Burning(left) => {
                let height = (left as f32 / GUTTERING_TICKS as f32).min(1.0)
                    * (0.85 + 0.15 * flicker(tick, index, 7));
                let frame = BOOKS.candelabra_lit.looped(tick.wrapping_add(index * 11));
                (
                    art.sprite(frame, pos),
                    CANDLE_RADIUS_PX,
                    CANDLE_LIGHT * height.max(0.1),
                )
            }
            Candle::Dark => (dark, EMBER_RADIUS_PX, EMBER_LIGHT),
            Candle::Cooling(_) => (dark.tinted(palette::DIM), 0.0, Vec3::ZERO),
        };
        scene.add_shadow(art.flipbooks.charge_shadow.nth(0), pos + Vec2::Y * 18.0);
        scene.props.push(sprite);
        scene.add_lamp(pos, radius_px, colour);
    }
}
