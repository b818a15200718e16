//! The scorecard after each hole.

use glam::{Vec2, vec2};

use crate::{
    modes::putt::{
        game::Putt,
        players::Player,
        report::{against_par, totals},
        scene::PLAYER_COLOURS,
    },
    scene::{Align, Overlay, Rect, grouped_digits, palette},
};

const MOST_COLUMNS: usize = 9;
const ROW_PX: f32 = 32.0;
const NAME_PX: f32 = 52.0;
const SCORE_PX: f32 = 66.0;
const PADDING_PX: f32 = 20.0;
const WIDEST_PX: f32 = 600.0;

/// Where the table's cells are.
struct Table {
    inside: Rect,
    /// Places in the course, each with its par.
    holes: Vec<(usize, Option<u32>)>,
}

impl Table {
    fn row(&self, row: usize) -> Rect {
        let corner = self.inside.min + Vec2::Y * (ROW_PX * row as f32);
        Rect::new(corner, vec2(self.inside.size().x, ROW_PX))
    }

    fn cell(&self, row: usize, column: usize) -> Vec2 {
        let width = (self.inside.size().x - NAME_PX - SCORE_PX) / self.holes.len() as f32;
        let x = self.inside.min.x + NAME_PX + width * (column as f32 + 0.5);
        vec2(x, self.row(row).centre().y)
    }

    fn ends(&self, row: usize, texts: [&str; 2], colour: palette::Colour, overlay: &mut Overlay) {
        let (row, y) = (self.row(row).shrunk(4.0), self.row(row).centre().y);
        overlay.label(texts[0], vec2(row.min.x, y), Align::Left, colour);
        overlay.label(texts[1], vec2(row.max.x, y), Align::Right, colour);
    }
}

pub fn draw(game: &Putt, overlay: &mut Overlay) {
    let rows = 2 + game.players.len();
    let next = game.course.get(usize::from(game.hole) + 1);
    let words_px = match (next, game.players.len()) {
        (Some(_), _) => 176.0,
        (None, 1) => 120.0,
        (None, _) => 90.0,
    };
    let width = (overlay.bounds.size().x - 12.0).min(WIDEST_PX);
    let panel = Rect::around(
        overlay.bounds.centre(),
        vec2(width, words_px + ROW_PX * rows as f32),
    );
    overlay.panel(panel);
    let line = |y: f32| vec2(panel.centre().x, y);
    overlay.heading("Scorecard", line(panel.min.y + 38.0), palette::ACCENT);

    let pars = game.course.iter().map(|stage| stage.hole.script.par);
    let mut holes: Vec<_> = pars.enumerate().collect();
    // Holes with no par score nothing, and are listed only if there are no others.
    if holes.iter().any(|(_, par)| par.is_some()) {
        holes.retain(|(_, par)| par.is_some());
    }
    let played = holes
        .iter()
        .filter(|(nth, _)| *nth <= usize::from(game.hole))
        .count();
    holes.drain(..played.saturating_sub(MOST_COLUMNS));
    holes.truncate(MOST_COLUMNS);
    let corner = panel.min + vec2(PADDING_PX, 66.0);
    let inside = Rect::new(corner, vec2(width - 2.0 * PADDING_PX, ROW_PX * rows as f32));
    let table = Table { inside, holes };
    draw_headings(game, &table, overlay);
    for (nth, player) in game.players.iter().enumerate() {
        draw_player(nth, player, &table, overlay);
    }

    if let [player] = &game.players[..]
        && let (strokes, par @ 1..) = totals(game, player)
    {
        let when = if next.is_some() { "So far" } else { "In all" };
        let standing = format!("{when}: {}", against_par(strokes, par));
        overlay.centred(&standing, line(inside.max.y + 24.0), palette::DIM);
    }
    if let Some(next) = next {
        let next = format!("Next: {}", next.hole.script.title);
        overlay.centred(&next, line(inside.max.y + 50.0), palette::TEXT);
        let prompt = "Press Enter or pad A, or tap";
        overlay.centred(prompt, line(inside.max.y + 80.0), palette::ACCENT);
    }
}

fn draw_headings(game: &Putt, table: &Table, overlay: &mut Overlay) {
    overlay.fill(table.row(0), palette::SPENT);
    table.ends(0, ["Hole", "Score"], palette::TEXT, overlay);
    table.ends(1, ["Par", ""], palette::DIM, overlay);
    for (column, &(nth, par)) in table.holes.iter().enumerate() {
        if nth == usize::from(game.hole) {
            let middle = vec2(table.cell(0, column).x, table.inside.centre().y);
            let strip = Rect::around(middle, vec2(30.0, table.inside.size().y));
            overlay.fill(strip, palette::faded(palette::DIM, 0.25));
        }
        let number = game.course[nth]
            .hole
            .script
            .number
            .unwrap_or(column as u32 + 1);
        overlay.centred(&number.to_string(), table.cell(0, column), palette::TEXT);
        let par = par.map_or("-".to_owned(), |par| par.to_string());
        overlay.centred(&par, table.cell(1, column), palette::DIM);
    }
}

/// As on a golfer's card, a hole under par is ringed.
fn draw_player(nth: usize, player: &Player, table: &Table, overlay: &mut Overlay) {
    let row = 2 + nth;
    let colour = if player.lives > 0 {
        PLAYER_COLOURS[nth]
    } else {
        palette::DIM
    };
    overlay.fill(
        Rect::new(table.row(row).min, vec2(table.inside.size().x, 1.0)),
        palette::SPENT,
    );
    let name = format!("P{}", nth + 1);
    let score = grouped_digits(player.score());
    table.ends(row, [&name, &score], colour, overlay);
    for (column, &(hole, par)) in table.holes.iter().enumerate() {
        let (Some(entry), cell) = (player.card.get(hole), table.cell(row, column)) else {
            continue;
        };
        if par.is_some_and(|par| entry.strokes < par) {
            let ring = Rect::around(cell, Vec2::splat(26.0));
            overlay.fill(ring, colour);
            overlay.fill(ring.shrunk(2.0), palette::INK);
        }
        let text = if entry.is_fed {
            entry.strokes.to_string()
        } else {
            "X".to_owned()
        };
        overlay.centred(&text, cell, colour);
    }
}
