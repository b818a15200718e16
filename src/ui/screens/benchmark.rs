//! The ways to run the benchmark.

use anyhow::Result;
use glam::vec2;

use super::rows;
use crate::{
    play::stress::{Program, StressOptions, StressScene},
    ui::{
        context::Context,
        menu::{Menu, RowInput},
        menu_screen::{MenuScreen, Rows, row},
        screen::{Next, ScreenId},
    },
};

pub struct Benchmark;

impl MenuScreen for Benchmark {
    type Choice = Program;

    fn id(&self) -> ScreenId {
        ScreenId::Benchmark
    }

    fn menu(&self, cx: &Context) -> Rows<Program> {
        let mut items = vec![
            row("Run the suite", Program::Suite)
                .hinting("Seven scenes and a score, in about a minute"),
            row("Run the ramp", Program::Ramp).hinting("The largest swarm at 60 frames a second"),
            row("Free play", Program::Scene(StressScene::Swarm))
                .hinting("Double the swarm until something gives"),
        ];
        let has_result = cx.benchmark.report.is_some();
        items.extend(has_result.then(|| rows::opens("The last result", ScreenId::BenchmarkResult)));
        items.push(rows::back());
        Menu::boxed("Benchmark", vec2(400.0, 0.0), items, cx.bounds())
    }

    fn choose(&mut self, program: Program, _: RowInput, cx: &mut Context) -> Result<Next> {
        cx.benchmark.wanted = Some(StressOptions::from_menu(program));
        Ok(Next::Stay)
    }
}
