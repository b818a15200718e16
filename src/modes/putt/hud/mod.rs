//! Putt's head-up display: the hole and the score, the meter, and whatever is being said.

mod map;
mod scorecard;
mod speech;

use glam::{Vec2, vec2};

use super::{
    game::Putt,
    scene::{BOOKS, PLAYER_COLOURS},
    turn::Phase,
};
use crate::{
    modes::Outcome,
    scene::{
        Align, Overlay, Rect, Scene, Size, grouped_digits,
        palette::{self, Colour},
    },
    sim::TICKS_PER_SECOND,
};

const PLATE: Vec2 = Vec2::new(246.0, 76.0);
const MARGIN_PX: f32 = 8.0;
const GAP_PX: f32 = 8.0;
const LINE_PX: f32 = 22.0;
const METER_WIDTH_PX: f32 = 300.0;
const BANNER_HEIGHT_PX: f32 = 72.0;
const BANNER_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// The places of the parts that have been drawn, which later ones keep clear of.
#[derive(Default)]
pub struct Layout {
    pub parts: Vec<Rect>,
}

impl Layout {
    fn add(&mut self, scene: &mut Scene, draw: impl FnOnce(&Self, &mut Scene)) {
        let first = scene.overlay.sprites.len();
        draw(self, scene);
        self.parts.extend(scene.overlay.extent(first));
    }

    /// Moves `rect` down until it is in no part's way.
    fn clear_place(&self, mut rect: Rect) -> Rect {
        let spaced = || self.parts.iter().map(|part| part.shrunk(-GAP_PX));
        while let Some(part) = spaced().find(|part| part.overlaps(rect)) {
            rect = Rect::new(rect.min.with_y(part.max.y), rect.size());
        }
        rect
    }
}

pub fn draw(game: &Putt, scene: &mut Scene) -> Layout {
    let mut layout = Layout::default();
    // No tick follows the last hole, so its card shows in the time after the game.
    let is_won = game.outcome == Outcome::Won && scene.moment.overtime > 0;
    if game.scorecard_ticks.is_some() || is_won {
        scene.overlay.veil(0.45);
        layout.add(scene, |_, scene| scorecard::draw(game, &mut scene.overlay));
        return layout;
    }
    let bounds = scene.overlay.bounds;
    let plate = Rect::new(bounds.min + MARGIN_PX, PLATE);
    layout.add(scene, |_, scene| {
        draw_plate(game, plate, &mut scene.overlay)
    });
    if game.outcome != Outcome::Playing {
        return layout;
    }
    let is_narrow = bounds.size().x < 2.0 * (PLATE.x + MARGIN_PX) + METER_WIDTH_PX + 30.0;
    let (meter, width) = match is_narrow {
        true => (vec2(plate.centre().x, plate.max.y + 18.0), PLATE.x),
        false => (vec2(bounds.centre().x, plate.min.y + 14.0), METER_WIDTH_PX),
    };
    let meter = Rect::around(meter, vec2(width, 24.0));
    layout.add(scene, |_, scene| {
        draw_meter(game, meter, &mut scene.overlay)
    });
    draw_power_by_ball(game, scene);
    layout.add(scene, |_, scene| map::draw(game, scene));
    let margin = if is_narrow { 0.0 } else { plate.max.x } + MARGIN_PX;
    let width = bounds.size().x - 2.0 * margin;
    layout.add(scene, |layout, scene| {
        speech::draw_lesson(game, width, layout, &mut scene.overlay);
    });
    layout.add(scene, |layout, scene| {
        draw_banner(game, layout, &mut scene.overlay);
    });
    layout.add(scene, |layout, scene| {
        speech::draw_bubble(game, layout, scene)
    });
    layout
}

fn at_top(size: Vec2, overlay: &Overlay) -> Rect {
    let top = overlay.bounds.min.y + MARGIN_PX;
    Rect::around(vec2(overlay.bounds.centre().x, top + size.y / 2.0), size)
}

fn colour_of(game: &Putt) -> Colour {
    PLAYER_COLOURS[usize::from(game.player)]
}

fn draw_plate(game: &Putt, plate: Rect, overlay: &mut Overlay) {
    let (script, turn, colour) = (&game.hole().script, &game.turn, colour_of(game));
    overlay.fill(plate, palette::faded(palette::INK, 0.75));
    let left = |line: f32| plate.min + vec2(10.0, 16.0 + LINE_PX * line);
    let right = |line: f32| left(line) + Vec2::X * (PLATE.x - 20.0);

    let numbered = script
        .number
        .map(|number| format!("Hole {number}: {}", script.title));
    let heading = overlay.wrap(numbered.as_ref().unwrap_or(&script.title), PLATE.x - 16.0);
    overlay.label(&heading[0], left(0.0), Align::Left, palette::TEXT);
    let par = script
        .par
        .map_or("No par".to_owned(), |par| format!("Par {par}"));
    overlay.label(&par, left(1.0), Align::Left, palette::DIM);
    let strokes = format!("Strokes {}", turn.strokes);
    overlay.label(&strokes, right(1.0), Align::Right, palette::TEXT);

    let score = grouped_digits(game.player().score());
    let score = match game.players.len() {
        1 => format!("Score {score}"),
        _ => format!("P{}  {score}", game.player + 1),
    };
    overlay.label(&score, left(2.0), Align::Left, colour);
    let round = &game.rules.round;
    let spacing = (96.0 / round.lives as f32).min(22.0);
    for life in (0..round.lives).filter(|_| round.failure_costs_life) {
        let tint = if life < game.player().lives {
            palette::WHITE
        } else {
            palette::SPENT
        };
        let pos = right(2.0) - Vec2::X * (8.0 + spacing * (round.lives - 1 - life) as f32);
        overlay.icon(BOOKS.life_icon.nth(0), pos, tint);
    }
}

fn draw_meter(game: &Putt, case: Rect, overlay: &mut Overlay) {
    let putter = &game.turn.putter;
    let is_running = game.turn.is_mid_stroke();
    let (rim, filled) = match is_running {
        true => (palette::TEXT, colour_of(game)),
        false => (palette::DIM, palette::DIM),
    };
    overlay.fill(case, palette::INK);
    overlay.fill(case.shrunk(2.0), rim);
    overlay.fill(case.shrunk(4.0), palette::INK);

    overlay.meter(case.shrunk(6.0), putter.power, filled, palette::SPENT);
    if putter.power == 0.0 {
        overlay.fill(Rect::around(case.centre(), vec2(60.0, 20.0)), palette::INK);
        overlay.centred("Power", case.centre(), palette::TEXT);
    }
}

/// A player who is timing a stroke is looking at the ball, so the meter is there too.
fn draw_power_by_ball(game: &Putt, scene: &mut Scene) {
    let turn = &game.turn;
    if turn.is_mid_stroke() {
        let side = if turn.putter.aim.y > 0.0 { -36.0 } else { 36.0 };
        let beside_mario = scene.on_overlay()(turn.stance() + Vec2::Y * side);
        let overlay = &mut scene.overlay;
        let room = overlay.bounds.shrunk(40.0);
        let bar = Rect::around(beside_mario.min(room.max).max(room.min), vec2(64.0, 6.0));
        overlay.fill(bar.shrunk(-2.0), palette::INK);
        overlay.fill(bar, palette::SPENT);
        overlay.fill(bar.left_part(turn.putter.power), colour_of(game));
    }
}

/// What has just begun or just ended. Faded out, it keeps its place, so that the bubble stays put.
fn draw_banner(game: &Putt, layout: &Layout, overlay: &mut Overlay) {
    let (turn, hole) = (&game.turn, game.hole());
    let round = &game.rules.round;
    let (heading, detail) = match (turn.phase, hole.script.par) {
        (Phase::Gulping, Some(par)) if turn.is_complete(hole) => {
            let points = game.player().card.last().map_or(0, |entry| entry.points);
            (verdict(turn.strokes, par).to_owned(), format!("+{points}"))
        }
        (Phase::Sinking, _) => ("Splash!".to_owned(), "+1 stroke".to_owned()),
        (Phase::Raging, _) => (
            "Out of strokes".to_owned(),
            match game.player().lives {
                _ if !round.failure_costs_life => "No points".to_owned(),
                0 => "No lives left".to_owned(),
                1 => "1 life left".to_owned(),
                lives => format!("{lives} lives left"),
            },
        ),
        (Phase::Aiming, _) if turn.strokes == 0 && game.players.len() > 1 => (
            format!("Player {}", game.player + 1),
            "to the tee".to_owned(),
        ),
        (Phase::Aiming, _) if hole.script.most_strokes(round) == Some(turn.strokes + 1) => {
            ("Last stroke".to_owned(), String::new())
        }
        _ => return,
    };
    let first = overlay.sprites.len();
    let size = vec2(overlay.width(&heading, Size::Large), BANNER_HEIGHT_PX);
    let place = layout.clear_place(at_top(size, overlay));
    let anchor = vec2(place.centre().x, place.min.y + 22.0);
    overlay.heading(&heading, anchor, colour_of(game));
    overlay.centred(&detail, anchor + Vec2::Y * 30.0, palette::TEXT);
    overlay.fade(
        first,
        (BANNER_TICKS.saturating_sub(turn.phase_ticks) as f32 / 20.0).min(1.0),
    );
}

fn verdict(strokes: u32, par: u32) -> &'static str {
    match par.checked_sub(strokes) {
        _ if strokes == 1 => "Hole in one!",
        None => "Fed at last",
        Some(0) => "Par",
        Some(1) => "Birdie!",
        Some(2) => "Eagle!",
        Some(_) => "Albatross!",
    }
}
