//! The maze's head-up display: a panel to each side of the board where there is room for them,
//! and otherwise a strip along the top.

use glam::{Vec2, vec2};

use super::{
    board::GHOSTS,
    game::{Maze, Phase},
    ghost::{Doing, Ghost, Habit},
    scene::{BOOKS, torch_view},
};
use crate::{
    modes::Outcome,
    scene::{
        Align, Overlay, Rect, Scene, Size, grouped_digits,
        palette::{self, Colour},
    },
};

const PANEL_WIDTH: f32 = 200.0;
/// Panels need an overlay this tall, or they would reach the thumbs' corners.
const PANELS_NEED_HEIGHT: f32 = 600.0;
const PANEL_TOP: f32 = 84.0;
const PADDING: f32 = 20.0;
const STRIP_HEIGHT: f32 = 62.0;
const SEE_THROUGH_WITHIN_PX: f32 = 150.0;
const MOST_LIFE_ICONS: u32 = 4;
const PRIZE_TICKS: u32 = 60;
const LONGEST_TITLE: usize = 32;

pub fn draw(game: &Maze, scene: &mut Scene) {
    let on_overlay = scene.on_overlay();
    let overlay = &mut scene.overlay;
    let bounds = overlay.bounds;
    let mario = on_overlay(game.mario_pos());
    let left = on_overlay(Vec2::ZERO).x;
    let right = on_overlay(game.grid().size_px()).x;
    let spare = (left - bounds.min.x).min(bounds.max.x - right) - PANEL_WIDTH;
    if spare >= 0.0 && bounds.size().y >= PANELS_NEED_HEIGHT {
        let (gap, top) = ((spare / 2.0).min(80.0), bounds.min.y + PANEL_TOP);
        draw_scores(game, vec2(left - gap - PANEL_WIDTH, top), overlay);
        draw_ghosts(game, vec2(right + gap, top), overlay);
        overlay.aside = Some(Rect {
            min: vec2(right, top),
            max: bounds.max,
        });
    } else {
        let first = overlay.sprites.len();
        draw_strip(game, overlay);
        overlay.make_way(first, mario.y, SEE_THROUGH_WITHIN_PX);
    }

    for prize in game.prizes.iter().flatten() {
        let age = game.ticks + scene.moment.overtime - prize.won_at;
        if age < PRIZE_TICKS {
            let at = on_overlay(prize.pos) - Vec2::Y * (20.0 + age as f32 / 4.0);
            let opacity = ((PRIZE_TICKS - age) as f32 / 15.0).min(1.0);
            let colour = palette::faded(palette::SPIRIT, opacity);
            overlay.centred(&grouped_digits(prize.points), at, colour);
        }
    }
    draw_banner(game, mario, overlay);
}

fn panel(game: &Maze, corner: Vec2) -> Rect {
    let height = match game.rules.mario.has_flashlight {
        true => 306.0,
        false => 268.0,
    };
    Rect::new(corner, vec2(PANEL_WIDTH, height))
}

fn draw_scores(game: &Maze, corner: Vec2, overlay: &mut Overlay) {
    overlay.panel(panel(game, corner));
    let line = |y: f32| corner + vec2(PADDING, y);
    let width = PANEL_WIDTH - 2.0 * PADDING;
    let mut pair = |name: &str, value: &str, y: f32| {
        overlay.label(name, line(y), Align::Left, palette::DIM);
        let right = line(y) + Vec2::X * width;
        overlay.label(value, right, Align::Right, palette::TEXT);
    };
    pair("Score", "", 30.0);
    match game.rules.goal.points {
        0 => pair("Board", &game.board_number().to_string(), 108.0),
        goal => pair("Goal", &grouped_digits(goal.into()), 108.0),
    }
    pair("Dots", &game.treats_left.to_string(), 138.0);
    pair("Lives", "", 200.0);

    let score = grouped_digits(game.score);
    let size = match overlay.width(&score, Size::Large) <= width {
        true => Size::Large,
        false => Size::Small,
    };
    overlay.text(&score, line(62.0), Align::Left, size, palette::ACCENT);
    let left = game.treats_left as f32 / game.treats_at_first as f32;
    let bar = Rect::new(line(156.0), vec2(width, 6.0));
    draw_bar(bar, left, palette::ACCENT, overlay);
    draw_lives(game.lives, line(228.0) + Vec2::X * 10.0, overlay);
    if game.rules.mario.has_flashlight {
        torch_view(game).draw_gauge(line(258.0), width - 34.0, overlay);
    }
}

fn draw_ghosts(game: &Maze, corner: Vec2, overlay: &mut Overlay) {
    let panel = panel(game, corner);
    overlay.panel(panel);
    let row_height = (panel.size().y - 44.0) / GHOSTS as f32;
    for (row, ghost) in (0..).zip(&game.ghosts) {
        let middle = corner + vec2(PADDING, 14.0 + row_height * (row as f32 + 0.5));
        let portrait = match ghost.doing {
            Doing::GoingHome => BOOKS.wisp_icon.nth(0),
            _ if game.looks_scared(ghost) => BOOKS.scared_portraits.nth(row),
            _ => BOOKS.portraits.nth(row),
        };
        overlay.icon(portrait, middle + Vec2::X * 14.0, palette::WHITE);
        let (name, (doing, colour)) = (name(ghost.habit), doing(game, ghost));
        overlay.label(name, middle + vec2(42.0, -10.0), Align::Left, palette::TEXT);
        overlay.label(doing, middle + vec2(42.0, 11.0), Align::Left, colour);
    }
    let bar = Rect::new(
        vec2(corner.x + PADDING, panel.max.y - 26.0),
        vec2(PANEL_WIDTH - 2.0 * PADDING, 6.0),
    );
    draw_fright(game, bar, overlay);
}

fn name(habit: Habit) -> &'static str {
    ["Sniff", "Pounce", "Sly", "Dozy"][habit as usize]
}

fn doing(game: &Maze, ghost: &Ghost) -> (&'static str, Colour) {
    let habit = ["follows", "ambushes", "flanks", "wanders"][ghost.habit as usize];
    match ghost.state_name() {
        "chasing" => ("sees you!", palette::DANGER),
        state @ ("fleeing" | "held" | "eaten") => (state, palette::SPIRIT),
        _ if game.rules.ghosts.whim == 1.0 => ("roams", palette::DIM),
        _ => (habit, palette::DIM),
    }
}

/// It stays left of the corner that the pause button has.
fn draw_strip(game: &Maze, overlay: &mut Overlay) {
    let corner = overlay.bounds.min + vec2(6.0, 4.0);
    let plate = Rect::new(corner, vec2(246.0, STRIP_HEIGHT));
    overlay.fill(plate, palette::faded(palette::INK, 0.75));
    let score = grouped_digits(game.score);
    let at = corner + vec2(8.0, 20.0);
    overlay.text(&score, at, Align::Left, Size::Large, palette::ACCENT);
    let progress = match game.rules.goal.points {
        0 => format!("Board {}", game.board_number()),
        goal => format!("of {}", grouped_digits(goal.into())),
    };
    overlay.label(&progress, at + Vec2::Y * 28.0, Align::Left, palette::DIM);
    let icons = game.lives.min(MOST_LIFE_ICONS) as f32;
    draw_lives(
        game.lives,
        corner + vec2(250.0 - 22.0 * icons, 14.0),
        overlay,
    );
    if game.rules.mario.has_flashlight {
        torch_view(game).draw_gauge(corner + vec2(138.0, 33.0), 70.0, overlay);
    }
    let bar = Rect::new(vec2(plate.min.x, plate.max.y), vec2(plate.size().x, 4.0));
    draw_fright(game, bar, overlay);
}

fn draw_lives(lives: u32, first: Vec2, overlay: &mut Overlay) {
    let icons = if lives > MOST_LIFE_ICONS { 1 } else { lives };
    let frame = BOOKS.life_icon.nth(0);
    for icon in 0..icons {
        overlay.icon(frame, first + Vec2::X * 22.0 * icon as f32, palette::WHITE);
    }
    if icons < lives {
        let at = first + Vec2::X * 16.0;
        overlay.label(&format!("x {lives}"), at, Align::Left, palette::TEXT);
    }
}

fn draw_fright(game: &Maze, bar: Rect, overlay: &mut Overlay) {
    if game.fright > 0 {
        let left = game.fright as f32 / game.pace.fright_ticks as f32;
        draw_bar(bar, left, palette::SPIRIT, overlay);
    }
}

fn draw_bar(bar: Rect, share: f32, colour: Colour, overlay: &mut Overlay) {
    overlay.fill(bar, palette::faded(palette::DIM, 0.25));
    overlay.fill(bar.left_part(share), colour);
}

/// It stands clear of Mario, on the side where there is more room.
fn draw_banner(game: &Maze, mario: Vec2, overlay: &mut Overlay) {
    let title: String = game.board.level.short_title(LONGEST_TITLE);
    let heading = match game.phase {
        _ if game.outcome != Outcome::Playing || game.ticks == 0 => return,
        Phase::Ready => "Ready?",
        Phase::Cleared => "Cleared!",
        Phase::Playing | Phase::Caught => return,
    };
    let middle = overlay.bounds.centre();
    let side = if mario.y >= middle.y { -1.0 } else { 1.0 };
    let centre = middle + Vec2::Y * side * 120.0;
    let width = overlay
        .width(&title, Size::Small)
        .max(overlay.width(heading, Size::Large));
    overlay.panel(Rect::around(centre, vec2(width + 3.0 * PADDING, 96.0)));
    let above = centre - Vec2::Y * 14.0;
    overlay.heading(heading, above, palette::ACCENT);
    overlay.centred(&title, centre + Vec2::Y * 20.0, palette::TEXT);
}
