//! What a benchmark found, beside what a link says that someone else's did.

use anyhow::{Context as _, Result};
use glam::{Vec2, vec2};

use super::{rows, wording::capitalised};
use crate::{
    play::stress::{
        Outcome, Program, StressOptions, StressReport, StressScene, Summary, short_number,
    },
    scene::{
        Align, Overlay, Rect, Size, grouped_digits,
        palette::{self, Colour},
    },
    ui::{
        Request,
        charts::{draw_frame_graph, draw_ramp, log_share},
        context::{Benchmark, Context},
        menu::{Menu, Panel, RowInput},
        menu_screen::{MenuScreen, Rows, row},
        screen::{Next, ScreenId},
    },
};

const ABOUT_PX: f32 = 350.0;
const LINE_PX: f32 = 21.0;
const BAR_ROW_PX: f32 = 37.0;
const YOURS: Colour = palette::ACCENT;
const THEIRS: Colour = palette::SPIRIT;
/// The ends of a bar's scale.
const POINTS: [f32; 2] = [0.3, 30_000.0];
const BOOS: [f32; 2] = [100.0, 64e6];

pub struct BenchmarkResult;

pub enum Choice {
    Run(Program),
    CopyLink(Summary),
    Save,
}

fn program_of(report: &StressReport) -> Program {
    match (&report.ramp, &report.figures) {
        (Some(_), _) => Program::Ramp,
        (None, Some(figures)) => Program::Scene(figures.scene),
        (None, None) => Program::Suite,
    }
}

/// Yours and theirs, as far as there are any of the same kind.
fn summaries(benchmark: &Benchmark) -> Vec<(Summary, Colour)> {
    let own = benchmark.report.as_ref();
    let is_alike = |theirs: &Summary| own.is_none_or(|own| program_of(own) == theirs.program());
    let theirs = benchmark
        .theirs
        .clone()
        .filter(is_alike)
        .map(|theirs| (theirs, THEIRS));
    own.and_then(Summary::of)
        .map(|own| (own, YOURS))
        .into_iter()
        .chain(theirs)
        .collect()
}

impl MenuScreen for BenchmarkResult {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::BenchmarkResult
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let Benchmark { report, theirs, .. } = &cx.benchmark;
        let (mut items, own) = (Vec::new(), report.as_ref().and_then(Summary::of));
        match report {
            Some(report) => items.push(row("Run it again", Choice::Run(program_of(report)))),
            None => items.extend(
                theirs
                    .iter()
                    .map(|theirs| row("Run yours beside it", Choice::Run(theirs.program()))),
            ),
        }
        let heading = match (report, own.as_ref().and_then(Summary::score)) {
            (_, Some(score)) => format!("Score {}", grouped_digits(score)),
            (Some(report), _) if report.stopped.is_some() => "Unfinished".to_owned(),
            (Some(_), _) => "Your result".to_owned(),
            (None, _) => "A shared result".to_owned(),
        };
        let link = own.filter(|_| cx.is_page).map(Choice::CopyLink);
        items.extend(link.map(|link| {
            row("Copy a link to it", link).hinting("Whoever opens it can run theirs beside it")
        }));
        let save = row(
            if cx.is_page {
                "Download the report"
            } else {
                "Save the report"
            },
            Choice::Save,
        );
        items.extend(
            report
                .is_some()
                .then(|| save.hinting("As JSON, for boo compare")),
        );
        items.push(rows::back());
        Menu::beside(&heading, ABOUT_PX, items, cx.bounds())
    }

    fn choose(&mut self, choice: Choice, _: RowInput, cx: &mut Context) -> Result<Next> {
        match choice {
            Choice::Run(program) => cx.benchmark.wanted = Some(StressOptions::from_menu(program)),
            Choice::CopyLink(summary) => cx.requests.push(Request::CopyLink(format!(
                "benchmark={}",
                summary.to_link()
            ))),
            Choice::Save => save(cx).context("Could not save the report")?,
        }
        Ok(Next::Stay)
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let (mut room, summaries) = (panel.about_rect(ABOUT_PX), summaries(&cx.benchmark));
        let report = cx.benchmark.report.as_ref();
        if let Some(report) =
            report.filter(|_| summaries.iter().all(|(_, colour)| *colour != YOURS))
        {
            draw_line(overlay, &mut room, &report.adapter.to_string(), YOURS);
        }
        for (summary, colour) in &summaries {
            let score = summary.score().filter(|_| *colour == THEIRS);
            let score = score.map_or(String::new(), |score| {
                format!("Score {}: ", grouped_digits(score))
            });
            draw_line(overlay, &mut room, &(score + &summary.adapter), *colour);
        }
        for note in report.map(notes).unwrap_or_default() {
            draw_line(overlay, &mut room, &note, palette::TEXT);
        }
        draw_bars(overlay, &mut room, &summaries, report);
        let chart = Rect {
            min: room.min + Vec2::Y * 8.0,
            max: room.max - Vec2::Y * 24.0,
        };
        match report {
            Some(StressReport {
                ramp: Some(ramp), ..
            }) => draw_ramp(overlay, chart, ramp),
            Some(
                report @ StressReport {
                    figures: Some(_), ..
                },
            ) => {
                let (frames, caption) = match report.every_frame_ms.is_empty() {
                    true => (
                        Vec::from_iter(report.every_second.iter().map(|second| second.max_ms)),
                        "Each second's worst frame",
                    ),
                    false => (report.every_frame_ms.clone(), "Each frame"),
                };
                draw_frame_graph(overlay, chart, &frames, frames.len());
                overlay.centred(
                    &format!("{caption}, and 60 fps"),
                    chart.centre().with_y(chart.max.y + 12.0),
                    palette::DIM,
                );
            }
            _ => {}
        }
    }
}

/// With a picture of the difference for each check that has failed.
fn save(cx: &mut Context) -> Result<()> {
    let report = cx.benchmark.report.clone().context("there is none")?;
    let stem = format!("boo-stress-{}", report.date.replace(':', ""));
    for check in &report.checks {
        if let Some(picture) = &check.difference {
            let mut png = Vec::new();
            picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut png))?;
            cx.hand_over("reports", format!("{stem}-{}.png", check.name), png)?;
        }
    }
    cx.hand_over(
        "reports",
        format!("{stem}.json"),
        serde_json::to_vec_pretty(&report)?,
    )
}

fn notes(report: &StressReport) -> Vec<String> {
    let failed = Vec::from_iter(report.failed_checks().map(|check| check.name));
    let mut notes = Vec::from_iter(report.stopped.as_deref().map(capitalised));
    notes.extend(
        report
            .adapter
            .software
            .then(|| "A software adapter, not a GPU".to_owned()),
    );
    notes.extend(match (report.checks.len(), failed.len()) {
        (0, _) => None,
        (all, 0) => Some(format!("The picture passed all {all} checks")),
        _ => Some(format!("Drawn wrongly: {}", failed.join(", "))),
    });
    if let Some(figures) = report
        .figures
        .as_ref()
        .filter(|figures| report.ramp.is_none() && figures.frames > 0)
    {
        let [boos, drawn] = [figures.boos, figures.drawn].map(|count| grouped_digits(count as u64));
        let (frame, low) = (
            figures.frame_ms,
            figures.low_1_percent_fps.unwrap_or_default(),
        );
        notes.extend([
            format!("{boos} boos, with {drawn} drawn"),
            format!(
                "{:.0} fps, and {low:.0} in the slowest 1%",
                1000.0 / frame.median.max(0.1)
            ),
            format!("The worst frame took {:.1} ms", frame.max),
            format!("Limited by {}", figures.limit_text()),
        ]);
    }
    notes
}

/// At the top of `room`, which it takes from it. What does not fit is cut off.
fn draw_line(overlay: &mut Overlay, room: &mut Rect, text: &str, colour: Colour) {
    let mut shown = text.to_owned();
    let mut kept = text
        .char_indices()
        .rev()
        .map(|(end, _)| format!("{}…", &text[..end]));
    while overlay.width(&shown, Size::Small) > room.size().x
        && let Some(shorter) = kept.next()
    {
        shown = shorter;
    }
    overlay.label(
        &shown,
        room.min + Vec2::Y * LINE_PX / 2.0,
        Align::Left,
        colour,
    );
    room.min.y += LINE_PX;
}

/// Each bar's name, unit, value, and share of its logarithmic scale.
fn bars(summary: &Summary) -> Vec<(String, &'static str, f64, f32)> {
    match summary.result {
        Outcome::Suite(rates) => {
            let bar = |((name, scene), rate): ((&str, StressScene), f32)| {
                (
                    capitalised(name),
                    scene.info().unit,
                    rate.into(),
                    log_share(scene.points(rate.into()) as f32, POINTS),
                )
            };
            StressScene::NAMES.into_iter().zip(rates).map(bar).collect()
        }
        Outcome::Ramp(boos) => {
            let bar = |(name, boos): (&str, u32)| {
                (
                    name.to_owned(),
                    "boos",
                    boos.into(),
                    log_share(boos as f32, BOOS),
                )
            };
            ["Culled", "All drawn"]
                .into_iter()
                .zip(boos)
                .map(bar)
                .collect()
        }
    }
}

fn draw_bars(
    overlay: &mut Overlay,
    room: &mut Rect,
    summaries: &[(Summary, Colour)],
    report: Option<&StressReport>,
) {
    let top = room.min.y + 4.0;
    for (nth, (summary, colour)) in summaries.iter().enumerate() {
        let thickness_px = 12.0 / summaries.len() as f32;
        for (index, (name, unit, value, share)) in bars(summary).into_iter().enumerate() {
            let y = top + BAR_ROW_PX * index as f32;
            let at = |x: f32| vec2(x, y + 10.0);
            if nth == 0 {
                let limit = report
                    .filter(|_| summaries.len() == 1)
                    .and_then(|report| report.scenes.get(index));
                let limit = limit.map_or(String::new(), |scene| {
                    format!("by {}", scene.figures.limit_text())
                });
                overlay.label(&name, at(room.min.x), Align::Left, palette::TEXT);
                overlay.label(&limit, at(room.min.x + 80.0), Align::Left, palette::DIM);
                overlay.label(unit, at(room.max.x - 84.0), Align::Left, palette::DIM);
            }
            let from_right_px = 92.0 + 76.0 * (summaries.len() - 1 - nth) as f32;
            overlay.label(
                &short_number(value),
                at(room.max.x - from_right_px),
                Align::Right,
                *colour,
            );
            let track = Rect::new(
                room.min.with_y(y + 21.0 + thickness_px * nth as f32),
                vec2(room.size().x, thickness_px - 1.0),
            );
            overlay.fill(track, palette::INK);
            overlay.fill(track.left_part(share), *colour);
            room.min.y = y + BAR_ROW_PX;
        }
    }
}
