//! How a run went: its score, the best, where it stands, and a chart.

use glam::{Vec2, vec2};

use super::wording::{capitalised, dated_board_name, score_text};
use crate::{
    files::Scores,
    play::{Ranking, Run, Sample},
    scene::{
        Align, Overlay, Rect, Size, grouped_digits,
        palette::{self, Colour},
    },
};

const WIDTH_PX: f32 = 410.0;
const VERDICT_LINES: usize = 2;
const FIGURES_PX: f32 = 78.0;
pub const LINE_PX: f32 = 22.0;
/// The chart with the words under it.
const CHART_ROOM_PX: f32 = 110.0;
const CHART_PX: f32 = 72.0;
const CHART_COLUMN_PX: f32 = 2.0;

/// The chart is of the swarm, so a mode without one has none.
fn has_chart(run: &Run) -> bool {
    run.launch.setup.mode.max_boos > 0
}

pub fn size(run: &Run) -> Vec2 {
    let lines = run.game.mode().summary().lines.len() + VERDICT_LINES;
    let chart = if has_chart(run) { CHART_ROOM_PX } else { 0.0 };
    vec2(WIDTH_PX, FIGURES_PX + lines as f32 * LINE_PX + chart + 8.0)
}

pub fn draw(overlay: &mut Overlay, run: &Run, scores: &Scores, room: Rect) {
    let area = Rect::new(room.min, size(run).min(room.size()));
    let (mode, score) = (run.launch.setup.mode, run.game.status().score);
    let best = run.best.unwrap_or(0).max(score);
    let best_colour = if run.is_new_best() {
        palette::ACCENT
    } else {
        palette::TEXT
    };
    let best_name = match run.has_beaten_best() && !mode.scores_time {
        true => "A new best!",
        false => "Best",
    };
    for (share, name, score, colour) in [
        (0.27, "Score", score, palette::TEXT),
        (0.73, best_name, best, best_colour),
    ] {
        let at = |y: f32| area.min + vec2(area.size().x * share, y);
        let name = match mode.scores_time {
            true => format!("{name} {}", grouped_digits(score)),
            false => name.to_owned(),
        };
        overlay.centred(&name, at(10.0), palette::DIM);
        overlay.heading(&score_text(mode, score), at(40.0), colour);
    }

    let mut pen = vec2(area.centre().x, area.min.y + FIGURES_PX);
    let lines = run.game.mode().summary().lines;
    if let [line] = &lines[..]
        && has_chart(run)
    {
        let icon = pen - Vec2::X * (overlay.width(line, Size::Small) / 2.0 + 16.0);
        overlay.icon(overlay.art.flipbooks.boo_icon.nth(0), icon, palette::WHITE);
    }
    pen = overlay.lines(&lines, pen, Align::Centre, LINE_PX, palette::TEXT);
    if has_chart(run) {
        let size = vec2(area.size().x - 16.0, CHART_PX);
        let chart = Rect::new(pen.with_x(area.min.x + 8.0), size);
        draw_chart(overlay, run.game.samples(), chart);
        pen.y += CHART_ROOM_PX;
    }
    pen.y += 8.0;
    for (line, colour) in verdicts(run, scores) {
        overlay.centred(&line, pen, colour);
        pen.y += LINE_PX;
    }
}

/// What the run has earned, and its seed.
fn verdicts(run: &Run, scores: &Scores) -> [(String, Colour); VERDICT_LINES] {
    let placed = run.score.as_ref().and_then(|score| scores.find(score));
    let (ranking, colour) = match (&run.ranking, placed) {
        (Ranking::Practice { because, .. }, _) => (format!("Not ranked: {because}"), palette::DIM),
        (Ranking::Ranked(board), Some((place, _))) => (
            format!("Number {} on {}", place + 1, dated_board_name(board)),
            palette::ACCENT,
        ),
        _ if run.game.status().score == 0 => ("Not ranked: no points".to_owned(), palette::DIM),
        (Ranking::Ranked(board), None) => (
            format!("Outside the top ten on {}", dated_board_name(board)),
            palette::DIM,
        ),
    };
    let speed = match run.speed {
        100.. => String::new(),
        speed => format!(" at {speed}% speed"),
    };
    let last = match run.unlocked {
        Some(preset) => (
            format!("★ {} is unlocked", capitalised(preset)),
            palette::ACCENT,
        ),
        None => (format!("Seed {}", run.launch.setup.seed), palette::DIM),
    };
    [(ranking + &speed, colour), last]
}

/// The swarm's size as an area, and the battery as a line over it.
fn draw_chart(overlay: &mut Overlay, samples: &[Sample], rect: Rect) {
    overlay.fill(rect, palette::INK);
    let most = samples.iter().map(|sample| sample.boos).max().unwrap_or(0);
    let under = |x: f32| vec2(x, rect.max.y + 14.0);
    let legend = format!("Boos, up to {}", grouped_digits(most as u64));
    overlay.label(&legend, under(rect.min.x), Align::Left, palette::DIM);
    overlay.label("Battery", under(rect.max.x), Align::Right, palette::ACCENT);

    let plot = rect.shrunk(4.0);
    let columns = (plot.size().x / CHART_COLUMN_PX) as usize;
    let mut last_level = None;
    for column in (0..columns).filter(|_| !samples.is_empty()) {
        let first = column * samples.len() / columns;
        let span = &samples[first..((column + 1) * samples.len() / columns).max(first + 1)];
        let boos =
            span.iter().map(|sample| sample.boos).max().unwrap_or(0) as f32 / most.max(1) as f32;
        let battery = span.iter().map(|sample| sample.battery).sum::<f32>() / span.len() as f32;

        let left = plot.min.x + column as f32 * CHART_COLUMN_PX;
        let bar = |top: f32, bottom: f32| Rect {
            min: vec2(left, top),
            max: vec2(left + CHART_COLUMN_PX, bottom),
        };
        let area = bar(plot.max.y - plot.size().y * boos, plot.max.y);
        overlay.fill(area, palette::faded(palette::DIM, 0.6));
        let level = plot.max.y - plot.size().y * battery;
        let from = last_level.replace(level).unwrap_or(level);
        let line = bar(from.min(level) - 1.0, from.max(level) + 1.0);
        overlay.fill(line, palette::ACCENT);
    }
}
