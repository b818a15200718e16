//! The end of a run: its score, the best, and a chart of how it went.

use glam::{Vec2, vec2};

use super::{Choice, board_name, capitalised, score_text, text_entry::Field, text_item};
use crate::{
    modes::Outcome,
    play::Sample,
    scene::{
        Align, Overlay, Rect, Size, grouped_digits,
        palette::{self, Colour},
    },
    ui::{
        menu::{Item, Menu, Panel},
        profile::Profile,
        run::{Run, Standing},
    },
};

const SUMMARY_WIDTH_PX: f32 = 410.0;
const FIGURES_PX: f32 = 78.0;
const LINE_PX: f32 = 22.0;
/// The chart with the words under it.
const CHART_ROOM_PX: f32 = 110.0;
const CHART_PX: f32 = 72.0;
const CHART_COLUMN_PX: f32 = 2.0;
const GAP_PX: f32 = 16.0;

/// The chart is of the swarm, so a mode without one has none.
fn has_chart(run: &Run) -> bool {
    run.launch.setup.mode.max_boos > 0
}

fn summary_size(run: &Run) -> Vec2 {
    let lines = run.game.mode().summary().lines.len() + verdicts(run).len();
    let chart = if has_chart(run) { CHART_ROOM_PX } else { 0.0 };
    vec2(
        SUMMARY_WIDTH_PX,
        FIGURES_PX + lines as f32 * LINE_PX + chart + 8.0,
    )
}

/// `mario` is where he lies on the overlay, which the panel keeps clear of if it can.
pub fn menu(
    run: &Run,
    profile: &Profile,
    home: &str,
    can_quit: bool,
    mario: Vec2,
    bounds: Rect,
) -> (Panel, Menu) {
    let again = profile.by_device(
        "Press Enter to play again",
        "Press A to play again",
        "Tap to play again",
    );
    let mut items = vec![Item::button(again, Choice::Retry)];
    if run.placed.is_some() {
        items.push(text_item(
            "Enter your name",
            Field::ScoreName,
            &profile.settings.player.name,
        ));
    }
    if run.can_be_sent() && profile.server().is_some() {
        items.push(Item::button(
            "Send it to the online board",
            Choice::Type(Field::SenderName),
        ));
    }
    items.push(Item::button("Watch the replay", Choice::WatchRun));
    items.push(Item::button(
        if can_quit {
            "Save the replay"
        } else {
            "Download the replay"
        },
        Choice::SaveReplay,
    ));
    items.push(Item::button(home, Choice::Home));

    let is_won = run.game.status().outcome == Outcome::Won;
    let heading = match run.best.is_some() && run.is_new_best() && !is_won {
        true => "A new best!",
        false => run.game.mode().summary().heading,
    };
    let summary = summary_size(run);
    let stacked = summary + Vec2::Y * Menu::height_of(&items);
    let is_stacked = bounds.size().y > stacked.y + 100.0;
    let mut room = bounds;
    if is_stacked
        && bounds.size().x > 2.5 * summary.x
        && (mario.x - bounds.centre().x).abs() < summary.x * 0.75
    {
        let third = bounds.size().x * 0.42;
        room = if mario.x < bounds.centre().x {
            Rect {
                min: vec2(bounds.max.x - third, bounds.min.y),
                ..bounds
            }
        } else {
            Rect {
                max: vec2(bounds.min.x + third, bounds.max.y),
                ..bounds
            }
        };
    }
    let panel = Panel::centred(
        heading,
        if is_stacked {
            stacked
        } else {
            vec2(2.0 * summary.x, summary.y)
        },
        room,
    );
    let content = panel.content();
    let offset = if is_stacked {
        Vec2::Y * summary.y
    } else {
        vec2(summary.x + GAP_PX, 24.0)
    };
    (
        panel,
        Menu::within(
            items,
            Rect {
                min: content.min + offset,
                ..content
            },
        ),
    )
}

pub fn draw_summary(overlay: &mut Overlay, run: &Run, panel: &Panel) {
    let area = Rect::new(
        panel.content().min,
        summary_size(run).min(panel.content().size()),
    );
    let (mode, score) = (run.launch.setup.mode, run.game.status().score);
    let best = run.best.unwrap_or(0).max(score);
    let best_colour = if run.is_new_best() {
        palette::ACCENT
    } else {
        palette::TEXT
    };
    for (share, name, score, colour) in [
        (0.27, "Score", score, palette::TEXT),
        (0.73, "Best", best, best_colour),
    ] {
        let at = |y: f32| area.min + vec2(area.size().x * share, y);
        let name = match mode.scores_time {
            true => format!("{name} {}", grouped_digits(score)),
            false => name.to_owned(),
        };
        overlay.label(&name, at(10.0), Align::Centre, palette::DIM);
        overlay.text(
            &score_text(mode, score),
            at(40.0),
            Align::Centre,
            Size::Large,
            colour,
        );
    }

    let mut pen = vec2(area.centre().x, area.min.y + FIGURES_PX);
    let lines = run.game.mode().summary().lines;
    if let [line] = &lines[..]
        && has_chart(run)
    {
        let icon = pen - Vec2::X * (overlay.width(line, Size::Small) / 2.0 + 16.0);
        overlay.icon(overlay.art.flipbooks.boo_icon.nth(0), icon, palette::WHITE);
    }
    for line in lines {
        overlay.label(&line, pen, Align::Centre, palette::TEXT);
        pen.y += LINE_PX;
    }
    if has_chart(run) {
        let size = vec2(area.size().x - 16.0, CHART_PX);
        draw_chart(
            overlay,
            run.game.samples(),
            Rect::new(vec2(area.min.x + 8.0, pen.y), size),
        );
        pen.y += CHART_ROOM_PX;
    }
    pen.y += 8.0;
    for (line, colour) in verdicts(run) {
        overlay.label(&line, pen, Align::Centre, colour);
        pen.y += LINE_PX;
    }
}

/// What the run has earned, and its seed.
fn verdicts(run: &Run) -> Vec<(String, Colour)> {
    let (standing, colour) = match (&run.standing, &run.placed) {
        (Standing::Practice { because, .. }, _) => (format!("Not ranked: {because}"), palette::DIM),
        (Standing::Ranked(board), Some((place, _))) => (
            format!("Number {} on {}", place + 1, board_name(board)),
            palette::ACCENT,
        ),
        _ if run.game.status().score == 0 => ("Not ranked: no points".to_owned(), palette::DIM),
        (Standing::Ranked(board), None) => (
            format!("Outside the top ten on {}", board_name(board)),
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
    vec![(standing + &speed, colour), last]
}

/// The swarm's size as an area, and the battery as a line over it.
fn draw_chart(overlay: &mut Overlay, samples: &[Sample], rect: Rect) {
    overlay.fill(rect, palette::INK);
    let most = samples.iter().map(|sample| sample.boos).max().unwrap_or(0);
    let under = |x: f32| vec2(x, rect.max.y + 14.0);
    overlay.label(
        &format!("Boos, up to {}", grouped_digits(most as u64)),
        under(rect.min.x),
        Align::Left,
        palette::DIM,
    );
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
        overlay.fill(
            bar(plot.max.y - plot.size().y * boos, plot.max.y),
            palette::faded(palette::DIM, 0.6),
        );
        let level = plot.max.y - plot.size().y * battery;
        let from = last_level.replace(level).unwrap_or(level);
        overlay.fill(
            bar(from.min(level) - 1.0, from.max(level) + 1.0),
            palette::ACCENT,
        );
    }
}
