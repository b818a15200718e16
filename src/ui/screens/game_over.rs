//! The end of a run: its score, the best, and a chart of how it went.

use glam::{Vec2, vec2};

use super::{Choice, Screen, capitalised};
use crate::{
    play::Sample,
    scene::{Align, Overlay, Rect, Size, clock_text, grouped_digits, palette},
    ui::{
        menu::{Item, Menu, Panel, Value},
        profile::Profile,
        run::{Run, Standing},
    },
};

const SUMMARY: Vec2 = vec2(410.0, 262.0);
const CHART_PX: f32 = 72.0;
const CHART_COLUMN_PX: f32 = 2.0;
const GAP_PX: f32 = 16.0;

/// `mario` is where he lies on the overlay, which the panel keeps clear of if it can.
pub fn menu(
    run: &Run,
    profile: &Profile,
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
        let name = Value::Columns(vec![(profile.settings.player.name.clone(), 0.0)]);
        items.push(Item::button("Enter your name", Choice::Open(Screen::NameEntry)).showing(name));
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
    items.push(Item::button("Title", Choice::ToTitle));

    let heading = if run.best.is_some() && run.is_new_best() {
        "A new best!"
    } else {
        "Caught!"
    };
    let stacked = SUMMARY + Vec2::Y * Menu::height_of(&items);
    let is_stacked = bounds.size().y > stacked.y + 100.0;
    let mut room = bounds;
    if is_stacked
        && bounds.size().x > 2.5 * SUMMARY.x
        && (mario.x - bounds.centre().x).abs() < SUMMARY.x * 0.75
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
            vec2(2.0 * SUMMARY.x, SUMMARY.y)
        },
        room,
    );
    let content = panel.content();
    let offset = if is_stacked {
        Vec2::Y * SUMMARY.y
    } else {
        vec2(SUMMARY.x + GAP_PX, 24.0)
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
    let area = Rect::new(panel.content().min, SUMMARY.min(panel.content().size()));
    let status = run.game.status();
    let best = run.best.unwrap_or(0).max(status.score);
    let figures = [
        (
            "Score",
            clock_text(status.ticks.into()),
            grouped_digits(status.score),
            palette::TEXT,
        ),
        (
            "Best",
            clock_text(best),
            grouped_digits(best),
            if run.is_new_best() {
                palette::ACCENT
            } else {
                palette::TEXT
            },
        ),
    ];
    for (index, (name, time, score, colour)) in figures.into_iter().enumerate() {
        let x = area.min.x + area.size().x * (0.27 + 0.46 * index as f32);
        overlay.label(
            &format!("{name} {score}"),
            vec2(x, area.min.y + 10.0),
            Align::Centre,
            palette::DIM,
        );
        overlay.text(
            &time,
            vec2(x, area.min.y + 40.0),
            Align::Centre,
            Size::Large,
            colour,
        );
    }

    let line = |y: f32| vec2(area.centre().x, area.min.y + y);
    let banished = run.game.mode().summary().lines.join(", ");
    let icon = line(78.0) - Vec2::X * (overlay.width(&banished, Size::Small) / 2.0 + 4.0);
    overlay.icon(overlay.art.flipbooks.boo_icon.nth(0), icon, palette::WHITE);
    overlay.label(
        &banished,
        line(78.0) + Vec2::X * 12.0,
        Align::Centre,
        palette::TEXT,
    );
    draw_chart(
        overlay,
        run.game.samples(),
        Rect::new(
            area.min + vec2(8.0, 100.0),
            vec2(area.size().x - 16.0, CHART_PX),
        ),
    );

    let (standing, colour) = match (&run.standing, &run.placed) {
        (Standing::Practice { because, .. }, _) => (format!("Not ranked: {because}"), palette::DIM),
        (Standing::Ranked(board), Some((place, _))) => (
            format!("Number {} on {}", place + 1, capitalised(&board.rules)),
            palette::ACCENT,
        ),
        (Standing::Ranked(board), None) => (
            format!("Outside the top ten on {}", capitalised(&board.rules)),
            palette::DIM,
        ),
    };
    let speed = if run.speed < 100 {
        format!(" at {}% speed", run.speed)
    } else {
        String::new()
    };
    overlay.label(&(standing + &speed), line(218.0), Align::Centre, colour);
    overlay.label(
        &format!("Seed {}", run.launch.setup.seed),
        line(240.0),
        Align::Centre,
        palette::DIM,
    );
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
