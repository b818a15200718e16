//! The room in the player's chosen look, with its candles and its fireplace.

use glam::{Vec2, Vec3, vec2};

use crate::{
    modes::survival::{
        FIELD,
        game::Survival,
        surges::{HEARTH, Shape},
    },
    scene::{Flipbook, Frame, Scene, flicker, mode_flipbooks, palette},
};

mode_flipbooks!("survival": hearth fire pale_fire pale_flame chevron);

const EMBER: palette::Colour = [0x70, 0x38, 0x18, 0xff];
const SPIRIT_LIGHT: Vec3 = Vec3::new(0.10, 0.75, 0.62);

/// `darkness` is a blackout's.
pub fn draw(game: &Survival, tick: u32, darkness: f32, scene: &mut Scene) {
    let (art, look) = (scene.art, scene.looks.room());
    let floor = art.sprite(Frame::whole(look.sheet()), FIELD / 2.0);
    scene.ground.push(floor);
    (scene.lighting.colours.moon, scene.lighting.colours.dark) = (look.moon, look.dark);
    for (index, &wick) in (1..).zip(&art.candles) {
        // The draught takes them from left to right, and they come back from right to left.
        if darkness > 0.15 + 0.8 * wick.x / FIELD.x {
            scene.props.push(scene.dot(wick, 2.0, EMBER));
            continue;
        }
        let own_tick = tick.wrapping_add(index * 17);
        burn(
            [art.flipbooks.flame, BOOKS.pale_flame],
            look.flame,
            own_tick,
            wick,
            scene,
        );
        let strength = flicker(tick, index, 9);
        let light = look.candle * (0.8 + 0.2 * strength);
        scene.add_lamp(wick, 120.0 + 10.0 * strength, light);
    }
    if game.named.is_some() {
        draw_fireplace(game, tick, darkness, scene);
    }
}

/// Its fire turns to the boos' colour while they come down the chimney.
fn draw_fireplace(game: &Survival, tick: u32, darkness: f32, scene: &mut Scene) {
    let look = scene.looks.room();
    scene.add_scenery(BOOKS.hearth.nth(0), HEARTH);
    let mut waves = game.waves().iter();
    let is_haunted = waves.any(|wave| wave.layout.shape == Shape::Fireplace && wave.is_arriving());
    let (colour, light) = match is_haunted {
        true => (Some(palette::SPIRIT), SPIRIT_LIGHT),
        false if darkness < 0.6 => (look.flame, look.candle * 1.4),
        false => {
            for offset in [vec2(-9.0, 9.0), vec2(-1.0, 10.0), vec2(8.0, 9.0)] {
                scene.props.push(scene.dot(HEARTH + offset, 2.0, EMBER));
            }
            return;
        }
    };
    burn(
        [BOOKS.fire, BOOKS.pale_fire],
        colour,
        tick,
        HEARTH - Vec2::Y * 4.0,
        scene,
    );
    let strength = 0.8 + 0.2 * flicker(tick, 31, 7);
    scene.add_lamp(HEARTH + Vec2::Y * 14.0, 170.0, light * strength);
}

/// A flame as it was drawn, or its pale twin in another colour.
fn burn(
    [usual, pale]: [Flipbook; 2],
    colour: Option<palette::Colour>,
    tick: u32,
    pos: Vec2,
    scene: &mut Scene,
) {
    scene.props.push(match colour {
        None => scene.art.sprite(usual.looped(tick), pos),
        Some(colour) => (scene.art.sprite(pale.looped(tick), pos).tinted(colour)).glowing(),
    });
}
