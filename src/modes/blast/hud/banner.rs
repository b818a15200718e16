//! The countdown before a round, and the standings after it.

use glam::{Vec2, vec2};

use super::{Roster, draw_wins, shortened};
use crate::{
    modes::blast::{
        SEATS,
        cellar::SIDE_PX,
        game::{Blast, Phase},
        scene::{BOOKS, COLOURS},
    },
    scene::{Align, Overlay, Rect, Size, palette},
};

const GO_TICKS: u32 = 30;
/// The standings wait this long, so that the last hit can be seen.
const STANDINGS_AFTER_TICKS: u32 = 40;
const FADE_TICKS: f32 = 10.0;
const STANDINGS: Vec2 = vec2(340.0, 220.0);
const ROW_PX: f32 = 30.0;

pub fn draw(game: &Blast, roster: Roster, arena: Rect, overlay: &mut Overlay) {
    let (first, age) = (overlay.sprites.len(), game.contest.phase_ticks);
    // The count moves up where the controls need the middle.
    let centre = match overlay.aside {
        Some(aside) if aside.contains(arena.centre()) => arena.min + arena.size() * vec2(0.5, 0.25),
        _ => arena.centre(),
    };
    match game.contest.phase {
        Phase::Countdown if game.contest.ticks > 0 => {
            draw_count(game, &game.count().to_string(), centre, overlay);
        }
        Phase::Playing if age < GO_TICKS => {
            draw_count(game, "Go!", centre, overlay);
            overlay.fade(first, ((GO_TICKS - age) as f32 / FADE_TICKS).min(1.0));
        }
        Phase::Result if age > STANDINGS_AFTER_TICKS => {
            draw_standings(game, roster, arena, overlay);
            let shown = (age - STANDINGS_AFTER_TICKS) as f32;
            overlay.fade(first, (shown / FADE_TICKS).min(1.0));
        }
        _ => {}
    }
}

fn draw_count(game: &Blast, count: &str, centre: Vec2, overlay: &mut Overlay) {
    let goal = match game.rules.contest.wins_needed {
        1 => "Last one up wins".to_owned(),
        wins => format!("First to {wins} wins"),
    };
    overlay.panel(Rect::around(centre, vec2(220.0, 132.0)));
    let at = |y: f32| centre + Vec2::Y * y;
    let round = format!("Round {}", game.round_number());
    overlay.centred(&round, at(-38.0), palette::TEXT);
    overlay.heading(count, at(0.0), palette::ACCENT);
    overlay.centred(&goal, at(38.0), palette::DIM);
}

/// They stand in the half of the arena that the winner is not in.
fn draw_standings(game: &Blast, roster: Roster, arena: Rect, overlay: &mut Overlay) {
    let standing = game.round.standing().next();
    let is_low = standing.map(|(_, player)| player.body.pos().y > SIDE_PX / 2.0);
    let shift = is_low.map_or(0.0, |is_low| if is_low { -1.0 } else { 1.0 });
    let room = (overlay.bounds.size().y - STANDINGS.y) / 2.0;
    let centre = arena.centre() + Vec2::Y * shift * (STANDINGS.y / 2.0 + 36.0).min(room);
    let panel = Rect::around(centre, STANDINGS);
    overlay.panel(panel);

    let (winner, what) = match game.is_decided() {
        true => (game.champion(), "The match".to_owned()),
        false => (
            game.contest.winner,
            format!("Round {}", game.round_number()),
        ),
    };
    let heading = match winner {
        Some(seat) if roster.is_viewer(seat) => "You win!".to_owned(),
        Some(seat) => format!("{} wins!", roster.name(seat)),
        None => "A draw".to_owned(),
    };
    let width = STANDINGS.x - 40.0;
    let size = match overlay.width(&heading, Size::Large) <= width && heading.is_ascii() {
        true => Size::Large,
        false => Size::Small,
    };
    let heading = shortened(&heading, width, size, overlay);
    let colour = winner.map_or(palette::TEXT, |seat| COLOURS[seat]);
    let at = |x: f32, y: f32| vec2(centre.x + x, panel.min.y + y).round();
    overlay.centred(&what, at(0.0, 25.0), palette::DIM);
    overlay.text(&heading, at(0.0, 55.0), Align::Centre, size, colour);
    for (seat, colour) in (0..SEATS).zip(COLOURS) {
        let y = 96.0 + ROW_PX * seat as f32;
        overlay.icon(BOOKS.face.nth(seat as u32), at(-110.0, y), palette::WHITE);
        let name = shortened(roster.name(seat), 150.0, Size::Small, overlay);
        overlay.label(&name, at(-88.0, y + 2.0), Align::Left, colour);
        draw_wins(game, seat, at(122.0, y + 2.0), overlay);
    }
}
