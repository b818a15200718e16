//! What is behind the tiles: the sky and the far town in parallax, or a wall indoors.

use glam::{IVec2, Vec2, Vec3, vec2};

use super::{BOOKS, in_view, standing};
use crate::{
    modes::rooftops::{bounds::Bounds, course::Sky, things::Setting, world::World},
    scene::{
        Frame, Rect, Scene, flicker,
        palette::{self, Colour},
    },
    sim::{cells_in, scramble},
};

const SKY_BANDS: u32 = 45;
const STARS: u32 = 150;
const CLOUDS: u32 = 9;
/// Stars and clouds come round again after this far.
const SKY_WIDTH_PX: f32 = 1700.0;
const HOUSE_SPACING_PX: f32 = 66.0;
/// For each row of the town, back to front: its share of the camera's movement, how far its foot
/// is above the bottom of the picture, and how much of its own colour shows through the haze.
const TOWN_ROWS: [(f32, f32, f32); 3] = [(0.08, 235.0, 0.5), (0.2, 130.0, 0.78), (0.38, 20.0, 1.0)];

/// Colours are sRGB, before the moonlight falls on them.
struct SkyStyle {
    zenith: Vec3,
    horizon: Vec3,
    town: Vec3,
    cloud: Vec3,
    /// As a share of the picture.
    moon: Vec2,
    moonlight: Vec3,
}

fn style(sky: Sky) -> SkyStyle {
    let style = |colours: [[u8; 3]; 4], moon: Vec2, moonlight: [f32; 3]| {
        let [zenith, horizon, town, cloud] =
            colours.map(|colour| Vec3::from(colour.map(f32::from)));
        SkyStyle {
            zenith,
            horizon,
            town,
            cloud,
            moon,
            moonlight: moonlight.into(),
        }
    };
    match sky {
        Sky::Dusk => style(
            [[26, 20, 66], [200, 112, 128], [34, 26, 70], [124, 80, 130]],
            vec2(0.76, 0.27),
            [0.92, 0.82, 0.95],
        ),
        Sky::Night => style(
            [[12, 10, 38], [78, 80, 150], [28, 24, 62], [70, 68, 124]],
            vec2(0.7, 0.22),
            [0.74, 0.78, 1.0],
        ),
        Sky::Mist => style(
            [[12, 18, 42], [82, 132, 140], [24, 38, 60], [66, 100, 120]],
            vec2(0.3, 0.24),
            [0.56, 0.70, 0.86],
        ),
        Sky::Storm => style(
            [[16, 8, 30], [122, 62, 104], [30, 18, 46], [74, 46, 88]],
            vec2(0.55, 0.2),
            [0.66, 0.58, 0.84],
        ),
    }
}

pub fn moonlight(sky: Sky) -> Vec3 {
    style(sky).moonlight
}

fn tint(colour: Vec3) -> Colour {
    [colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX]
}

/// A number from 0 to 1 that is always the same for the same two.
fn noise(index: u32, salt: u32) -> f32 {
    (scramble(index ^ (salt << 24)) >> 16) as f32 / 65_536.0
}

pub fn draw(world: &World, tick: u32, scene: &mut Scene) {
    match world.area.setting {
        Setting::Roofs => {
            let style = style(world.course.sky);
            draw_sky(&style, tick, scene);
            draw_clouds(&style, tick, scene);
            draw_town(&style, world.area.bounds, scene);
        }
        Setting::Hall => draw_wall(BOOKS.hall_wall.nth(0), world.area.bounds, scene),
        Setting::Underground => draw_wall(BOOKS.cellar_wall.nth(0), world.area.bounds, scene),
    }
}

fn fill(rect: Rect, colour: Colour, scene: &mut Scene) {
    scene.scenery.push(scene.art.solid(rect).tinted(colour));
}

fn draw_sky(style: &SkyStyle, tick: u32, scene: &mut Scene) {
    let view = scene.view();
    let band = view.size() / vec2(1.0, SKY_BANDS as f32);
    for index in 0..SKY_BANDS {
        let depth = (index as f32 / (SKY_BANDS as f32 * 0.64)).min(1.0);
        let colour = style.zenith.lerp(style.horizon, depth * depth);
        fill(
            Rect::new(view.min + Vec2::Y * band.y * index as f32, band),
            tint(colour),
            scene,
        );
    }
    for star in 0..STARS {
        let across = noise(star, 1) * SKY_WIDTH_PX - (view.min.x * 0.02).round();
        let place = vec2(
            across.rem_euclid(SKY_WIDTH_PX),
            noise(star, 2) * noise(star, 3) * 440.0,
        );
        let shine = 0.25 + 0.75 * noise(star, 4) * flicker(tick, star, 50);
        let size = if star % 7 == 0 { 2.0 } else { 1.0 };
        if place.x < view.size().x {
            let colour = tint(style.horizon.lerp(Vec3::splat(255.0), shine));
            fill(
                Rect::new(view.min + place.floor(), Vec2::splat(size)),
                colour,
                scene,
            );
        }
    }
    let moon = view.min + (view.size() * style.moon).round();
    scene.add_scenery(BOOKS.moon.nth(0), moon);
    scene.add_lamp(moon, 340.0, Vec3::new(0.3, 0.33, 0.45));
}

fn draw_clouds(style: &SkyStyle, tick: u32, scene: &mut Scene) {
    let view = scene.view();
    for cloud in 0..CLOUDS {
        let drift =
            (view.min.x * 0.04 + (tick % 1_000_000) as f32 * 0.06) * (1.0 + noise(cloud, 5));
        let across = (cloud as f32 + noise(cloud, 6)) * SKY_WIDTH_PX / CLOUDS as f32 - drift;
        let place = vec2(
            across.rem_euclid(SKY_WIDTH_PX) - 100.0,
            70.0 + 230.0 * noise(cloud, 7),
        );
        let sprite = scene.art.sprite(
            BOOKS.cloud.nth(0).facing(cloud as usize % 3),
            view.min + place,
        );
        scene.scenery.push(sprite.tinted(tint(style.cloud)));
    }
}

fn draw_town(style: &SkyStyle, area: Bounds, scene: &mut Scene) {
    let view = scene.view();
    let climbed = (area.max.y as f32 - view.max.y).max(0.0);
    for (row, (share, height, clearness)) in (8..).zip(TOWN_ROWS) {
        let colour = (style.horizon * 0.95).lerp(style.town, clearness);
        let foot = (view.max.y - height + climbed * share).round();
        let passed = (view.min.x * share).round();
        let first = (passed / HOUSE_SPACING_PX).floor() as i32;
        for house in first..first + (view.size().x / HOUSE_SPACING_PX) as i32 + 3 {
            let noise = |salt: u32| noise(house as u32 & 0xffff, row * 3 + salt);
            let feet = vec2(
                view.min.x + house as f32 * HOUSE_SPACING_PX - passed,
                foot + (noise(0) * 44.0).round(),
            );
            // Towers are rarer than houses.
            let kind = [0, 2, 4, 6, 7, 0, 4, 7, 2, 1, 3, 7, 4, 0, 6, 5][(noise(1) * 16.0) as usize];
            let sprite = standing(scene.art, BOOKS.town.nth(kind), feet);
            scene.scenery.push(sprite.tinted(tint(colour)));
        }
        // Down to where the next row covers it, in the colour of the houses' own walls.
        let below = Rect::new(vec2(view.min.x, foot), vec2(view.size().x, 140.0));
        fill(
            below,
            tint(colour * Vec3::new(200.0, 194.0, 234.0) / 255.0),
            scene,
        );
    }
}

fn draw_wall(frame: Frame, area: Bounds, scene: &mut Scene) {
    fill(scene.view(), palette::INK, scene);
    let size = scene.art.cell_size(frame.sheet).as_ivec2();
    let view = in_view(scene, 0);
    let first = (view.min - area.min).max(IVec2::ZERO) / size;
    let last = (view.max.min(area.max - 1) - area.min) / size;
    for cell in cells_in(first, last) {
        scene.add_scenery(frame, (area.min + cell * size + size / 2).as_vec2());
    }
}
