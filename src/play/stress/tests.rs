//! The test's arithmetic, on made-up machines whose every frame is known.

use super::*;

/// How long a frame really takes, in milliseconds, and how its time is seen.
struct Imagined {
    cost_ms: Box<dyn FnMut(Load, f64) -> f64>,
    refresh_hz: Option<f64>,
    clock_step_ms: f64,
    now_ms: f64,
    longest_ms: f64,
}

impl Imagined {
    fn new(cost_ms: impl FnMut(Load, f64) -> f64 + 'static) -> Self {
        Self {
            cost_ms: Box::new(cost_ms),
            refresh_hz: None,
            clock_step_ms: 1e-5,
            now_ms: 0.0,
            longest_ms: 0.0,
        }
    }

    fn in_a_browser(self, refresh_hz: f64) -> Self {
        Self {
            refresh_hz: Some(refresh_hz),
            clock_step_ms: 1.0,
            ..self
        }
    }

    fn start(&self, options: StressOptions) -> StressTest {
        let pacing = Pacing::new(
            Duration::from_secs_f64(self.clock_step_ms / 1e3),
            self.refresh_hz.is_some(),
        );
        StressTest::start(
            StressOptions {
                most_boos: 64_000,
                ..options
            },
            pacing,
        )
        .unwrap()
    }

    fn frame(&mut self, test: &mut StressTest) {
        let cost = if test.is_probing() {
            0.1
        } else {
            (self.cost_ms)(test.trial.load, self.now_ms)
        };
        let frame_ms = self.refresh_hz.map_or(cost, |rate| cost.max(1000.0 / rate));
        let read = |ms: f64| (ms / self.clock_step_ms).floor() * self.clock_step_ms;
        let seen_ms = read(self.now_ms + frame_ms) - read(self.now_ms);
        (self.now_ms, self.longest_ms) = (self.now_ms + frame_ms, self.longest_ms.max(frame_ms));
        test.frame_done(Duration::from_secs_f64(seen_ms / 1e3), FrameCost::default())
            .unwrap();
    }

    fn run(&mut self, options: StressOptions) -> StressReport {
        let mut test = self.start(options);
        while !test.is_done() {
            self.frame(&mut test);
        }
        test.report(false, None)
    }
}

/// Of a machine that is this many times par in every scene.
pub fn imagined_report(program: Program, times_par: f64) -> StressReport {
    let mut machine = Imagined::new(move |load: Load, _| {
        let per_second = load
            .scene
            .rate(load.boos, StressOptions::DEFAULT_PICTURE, 1000.0);
        let boos_ms = if program == Program::Ramp {
            load.boos as f64 / if load.cull { 3000.0 } else { 400.0 }
        } else {
            0.0
        };
        1.0 + boos_ms + 1000.0 * per_second / (times_par * load.scene.info().par)
    });
    let mut report = machine.run(StressOptions {
        frames: Some(3),
        ..StressOptions::of(program)
    });
    (report.adapter.adapter, report.adapter.backend) =
        (format!("A GPU at {times_par} of par"), "vulkan");
    report
}

fn swarm() -> StressOptions {
    StressOptions {
        boos: Some(10),
        ..StressOptions::of(Program::Scene(StressScene::Swarm))
    }
}

fn is_near(value: impl Into<f64>, wanted: f64, share: f64) -> bool {
    (value.into() / wanted - 1.0).abs() <= share
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let mut nth = 0.0;
    let mut machine = Imagined::new(move |_, _| {
        nth += 1.0;
        206.0 - nth
    });
    let report = machine.run(StressOptions {
        frames: Some(200),
        ..swarm()
    });
    let Spread {
        median,
        p99,
        max,
        mean,
    } = report.figures.unwrap().frame_ms;
    for (value, wanted) in [(median, 100.0), (p99, 198.0), (max, 200.0), (mean, 100.5)] {
        assert!(is_near(value, wanted, 0.002), "{value}");
    }
}

#[test]
fn a_clock_of_whole_milliseconds_measures_and_ramps_at_any_refresh_rate() {
    for (rate, counts_as) in [
        (30.0, 30),
        (50.0, 50),
        (59.94, 60),
        (60.0, 60),
        (144.0, 60),
        (240.0, 60),
    ] {
        let machine = || Imagined::new(|load, _| load.boos as f64 / 1000.0).in_a_browser(rate);
        let figures = machine()
            .run(StressOptions {
                frames: Some(300),
                ..swarm()
            })
            .figures
            .unwrap();
        assert!(
            is_near(figures.frame_ms.median, 1000.0 / rate, 0.006),
            "{rate}: {figures:?}"
        );
        assert_eq!(figures.limit, Some(Limit::Display));

        let ramp = machine()
            .run(StressOptions::of(Program::Ramp))
            .ramp
            .unwrap();
        assert_eq!(ramp.frame_rate(), counts_as);
        assert!(
            is_near(ramp.cull_off as f64, 1e6 / f64::from(counts_as), 0.07),
            "{rate}: {}",
            ramp.cull_off
        );
    }
}

#[test]
fn the_suite_takes_about_a_minute_on_any_machine_and_no_frame_nears_a_watchdog() {
    for (times_par, empty_ms, refresh_hz) in [
        (0.005, 20.0, None),
        (1.0, 0.5, None),
        (0.05, 1.0, Some(60.0)),
        (25.0, 0.1, None),
    ] {
        let mut machine = Imagined::new(move |load: Load, _| {
            let per_second = load
                .scene
                .rate(load.boos, StressOptions::DEFAULT_PICTURE, 1000.0);
            empty_ms + 1000.0 * per_second / (times_par * load.scene.info().par)
        });
        machine.refresh_hz = refresh_hz;
        let report = machine.run(StressOptions::of(Program::Suite));
        assert!(
            (30e3..110e3).contains(&machine.now_ms) && machine.longest_ms < 600.0,
            "{} {}",
            machine.now_ms,
            machine.longest_ms
        );
        // The test's machine has too little memory for these two at any speed.
        let needs_memory = |scene| matches!(scene, StressScene::Swarm | StressScene::Upload);
        for scene in report
            .scenes
            .iter()
            .filter(|scene| !needs_memory(scene.name))
        {
            assert!(
                is_near(
                    scene.name.points(scene.figures.rate),
                    900.0 * times_par,
                    0.15
                ),
                "{scene:?}"
            );
            assert_eq!(scene.figures.repeats_ms.len(), 8);
        }
        assert!(report.score.is_some());
    }
}

#[test]
fn a_freeze_at_the_start_of_a_long_run_shows_in_every_figure_that_is_for_it() {
    let mut has_frozen = false;
    let mut machine = Imagined::new(move |_, now_ms| match now_ms {
        10_000.0.. if !std::mem::replace(&mut has_frozen, true) => 2500.0,
        120_000.0.. => 1.25,
        _ => 1.0,
    });
    let report = machine.run(StressOptions {
        duration: Some(Duration::from_secs(180)),
        ..swarm()
    });
    let (figures, seconds) = (report.figures.unwrap(), report.every_second);
    assert!(figures.frames > 160_000 && figures.hitches == 1);
    assert!(
        is_near(figures.frame_ms.max, 2500.0, 0.002) && is_near(figures.frame_ms.p99, 1.25, 0.002)
    );
    assert!(
        is_near(figures.low_1_percent_fps.unwrap(), 362.0, 0.02),
        "{figures:?}"
    );
    assert!(is_near(
        report.burn_in.unwrap().stability.unwrap(),
        0.8,
        0.01
    ));
    assert_eq!(
        (seconds.len(), seconds[11].frames, seconds[11].max_ms),
        (180, 0, 2500.0)
    );
}

#[test]
fn a_report_has_the_size_and_load_that_its_times_are_for_and_says_if_it_is_unfinished() {
    let mut machine = Imagined::new(|load, _| load.boos as f64);
    let mut test = machine.start(swarm());
    let changes: [fn(&mut StressTest) -> Result<()>; 2] = [
        |test| test.change_load(20, false),
        |test| test.resize(UVec2::splat(500)),
    ];
    for change in changes {
        (0..20).for_each(|_| machine.frame(&mut test));
        assert_eq!(test.report(true, None).stopped, None);
        change(&mut test).unwrap();
        let report = test.report(true, None);
        assert!(report.stopped.is_some() && report.figures.unwrap().frames == 0);
    }

    let mut test = machine.start(StressOptions {
        frames: Some(3),
        ..swarm()
    });
    (0..8).for_each(|_| machine.frame(&mut test));
    test.resize(UVec2::splat(500)).unwrap();
    assert_eq!(
        (
            test.report(true, None).size,
            test.report(true, None).stopped
        ),
        ([1280, 720], None)
    );

    let mut ramp = machine.start(StressOptions::of(Program::Ramp));
    (0..10).for_each(|_| machine.frame(&mut ramp));
    assert!(ramp.report(true, None).stopped.is_some());
}

#[test]
fn a_duration_is_read_as_people_write_it_and_nothing_doubtful_is_guessed() {
    for typed in ["90", "90s", " 90 S ", "1.5m", "1.5min", "0.025h"] {
        assert_eq!(
            StressOptions::parse_duration(typed).unwrap().as_secs(),
            90,
            "{typed}"
        );
    }
    for typed in [
        "", "0", "-5s", "500ms", "8d", "nan", "inf", "1e99", "soon", "1m30s", "5é",
    ] {
        assert!(StressOptions::parse_duration(typed).is_err(), "{typed}");
    }
}

#[test]
fn a_link_gives_its_result_back_and_no_mangled_one_gives_more_than_a_line_of_text() {
    let report = Imagined::new(|load, _| 1.0 + load.boos as f64 / 10.0).run(StressOptions {
        frames: Some(1),
        ..StressOptions::of(Program::Suite)
    });
    let mut summary = Summary::of(&report).unwrap();
    assert_eq!(Summary::from_link(&summary.to_link()).unwrap(), summary);
    assert_eq!(summary.score(), report.score);

    summary.adapter = "<b>\n".repeat(100);
    let (link, mut random) = (summary.to_link(), crate::sim::Random::new(2));
    for _ in 0..2000 {
        let mut bytes = link.clone().into_bytes();
        let [to, from] = [0; 2].map(|_| random.below(bytes.len() as u32) as usize);
        bytes[to] = bytes[from];
        if let Ok(opened) = Summary::from_link(&String::from_utf8(bytes).unwrap()) {
            assert!(opened.adapter.chars().count() <= 80 && !opened.adapter.contains('\n'));
            assert!(opened.score() < Some(1 << 60));
        }
    }
}

#[test]
fn a_long_trial_keeps_no_growing_record_of_itself() {
    let mut trial = Trial::start(Load::new(StressScene::Swarm, 0, true), 1).unwrap();
    (0..50_000).for_each(|_| trial.tick(None));
    assert!(trial.game.replay().ticks() < 5000 && trial.game.samples().len() < 500);
}

#[test]
fn neither_a_hitch_nor_a_slow_spell_changes_a_sized_scenes_rate() {
    let rate = |slowed: fn(f64) -> f64| {
        let mut machine =
            Imagined::new(move |load, now_ms| (1.0 + load.boos as f64 / 100.0) * slowed(now_ms))
                .in_a_browser(60.0);
        let options = StressOptions {
            repeats: Some(8),
            ..StressOptions::of(Program::Scene(StressScene::Fill))
        };
        machine.run(options).figures.unwrap().rate
    };
    let calm = rate(|_| 1.0);
    let hitch = |now_ms| {
        if (740.0..757.0).contains(&now_ms) {
            500.0
        } else {
            1.0
        }
    };
    let spell = |now_ms| {
        if (3000.0..9000.0).contains(&now_ms) {
            1.5
        } else {
            1.0
        }
    };
    assert!(is_near(rate(hitch), calm, 0.02) && is_near(rate(spell), calm, 0.02));
}
