//! How a run went: its score, the one to beat, a chart, its medals and where it stands.

use glam::{Vec2, vec2};

use super::{verdicts, wording::score_text};
use crate::{
    files::Scores,
    play::{MedalHunt, Run, Sample},
    scene::{Align, Overlay, Rect, Size, grouped_digits, medal::MEDALS, palette},
};

const WIDTH_PX: f32 = 410.0;
const FIGURES_PX: f32 = 78.0;
pub const LINE_PX: f32 = 22.0;
const MEDALS_PX: f32 = 44.0;
const MEDAL_PITCH_PX: f32 = 48.0;
/// The least and the most height of the chart.
const CHART_PX: [f32; 2] = [28.0, 72.0];
/// For the words under it.
const CHART_LEGEND_PX: f32 = 38.0;
const CHART_COLUMN_PX: f32 = 2.0;

/// The chart is of the swarm, so a mode without one has none.
fn has_chart(run: &Run) -> bool {
    run.launch.setup.mode.max_boos > 0
}

/// Of all but the chart.
pub fn least_height(run: &Run, scores: &Scores) -> f32 {
    let lines = run.game.mode().summary().lines.len() + verdicts::of(run, scores).len();
    FIGURES_PX + lines as f32 * LINE_PX + run.medals.map_or(0.0, |_| MEDALS_PX) + 8.0
}

/// The chart shrinks to keep it within `most_px` of height, and is left out if it must be.
pub fn size(run: &Run, scores: &Scores, most_px: f32) -> Vec2 {
    let ([lowest, highest], rest) = (CHART_PX, least_height(run, scores));
    let chart = (most_px - rest - CHART_LEGEND_PX).min(highest);
    match has_chart(run) && chart >= lowest {
        true => vec2(WIDTH_PX, rest + chart + CHART_LEGEND_PX),
        false => vec2(WIDTH_PX, rest),
    }
}

/// `area` is of the [`size`] that it was given.
pub fn draw(overlay: &mut Overlay, run: &Run, scores: &Scores, area: Rect) {
    draw_figures(overlay, run, area);
    let mut pen = vec2(area.centre().x, area.min.y + FIGURES_PX);
    let lines = run.game.mode().summary().lines;
    if let [line] = &lines[..]
        && has_chart(run)
    {
        let icon = pen - Vec2::X * (overlay.width(line, Size::Small) / 2.0 + 16.0);
        overlay.icon(overlay.art.flipbooks.boo_icon.nth(0), icon, palette::WHITE);
    }
    pen = overlay.lines(&lines, pen, Align::Centre, LINE_PX, palette::TEXT);
    let chart_room_px = area.size().y - least_height(run, scores);
    if chart_room_px > CHART_LEGEND_PX {
        let size = vec2(area.size().x - 16.0, chart_room_px - CHART_LEGEND_PX);
        let chart = Rect::new(pen.with_x(area.min.x + 8.0), size);
        draw_chart(overlay, run.game.samples(), chart);
        pen.y += chart_room_px;
    }
    if let Some(hunt) = run.medals {
        draw_medals(overlay, hunt, run.game.status().score, pen + Vec2::Y * 14.0);
        pen.y += MEDALS_PX;
    }
    pen.y += 8.0;
    for (line, colour) in verdicts::of(run, scores) {
        overlay.centred(&line, pen, colour);
        pen.y += LINE_PX;
    }
}

/// The score, beside the challenge or else the best.
fn draw_figures(overlay: &mut Overlay, run: &Run, area: Rect) {
    let (mode, score) = (run.launch.setup.mode, run.game.status().score);
    let best = run.best.unwrap_or(0).max(score);
    let other = match run.launch.beat {
        Some(beat) => ("To beat", beat, palette::TEXT),
        None if run.has_beaten_best() && !mode.scores_time => {
            ("A new best!", best, palette::ACCENT)
        }
        None if run.is_new_best() => ("Best", best, palette::ACCENT),
        None => ("Best", best, palette::TEXT),
    };
    let own = (
        if mode.scores_time { "Time" } else { "Score" },
        score,
        palette::TEXT,
    );
    for (share, (name, score, colour)) in [(0.27, own), (0.73, other)] {
        let at = |y: f32| area.min + vec2(area.size().x * share, y);
        overlay.centred(name, at(10.0), palette::DIM);
        overlay.heading(&score_text(mode, score), at(40.0), colour);
    }
}

/// Those that the run has just won stand on a plate.
fn draw_medals(overlay: &mut Overlay, hunt: MedalHunt, score: u64, centre: Vec2) {
    let held = hunt.held_at(score);
    for medal in 0..MEDALS.len() {
        let along = (medal as f32 - (MEDALS.len() - 1) as f32 / 2.0) * MEDAL_PITCH_PX;
        let place = centre + Vec2::X * along;
        if (hunt.held..held).contains(&medal) {
            let plate = Rect::around(place, Vec2::splat(MEDALS_PX));
            overlay.fill(plate, palette::ACCENT);
            overlay.fill(plate.shrunk(1.0), palette::SPENT);
        }
        overlay.medal_or_place(medal, place, medal < held);
    }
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
