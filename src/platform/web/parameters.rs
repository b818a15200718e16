//! The URL's parameters. A bad one gets a message and is left out, so the game still opens.

use anyhow::{Context, Result};

use crate::{
    files::{level, rules, twists},
    modes::{self, MAIN_MODE, ROOM_MODES},
    net::{Address, RoomCode},
    platform::GraphicsChoice,
    play::{
        fresh_seed,
        online::{Invitation, Wanted},
        stress::{Program, StressOptions, StressScene, Summary},
    },
    render::{Quality, View},
    ui::{Launch, Opening, RoomRequest},
    words,
};

/// The parameter that holds a benchmark's result, which is the one long value.
const RESULT: &str = "benchmark";
const RESULT_LETTERS: usize = 2000;
const SHOWN_LETTERS: usize = 60;
/// Of a scene's picture. WebGL2 promises no larger texture; `fullscreen` goes as far as the adapter does.
const LARGEST_SIDE_PX: u32 = 2048;

pub enum Start {
    Game(Opening),
    Stress(StressOptions),
}

pub struct Parameters {
    pairs: Vec<String>,
    pub problems: Vec<String>,
}

impl Parameters {
    pub fn new(pairs: Vec<String>) -> Self {
        Self {
            pairs,
            problems: Vec::new(),
        }
    }

    /// Parameters that the game does not know are left alone: links collect them on their way.
    fn get<T>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T>) -> Option<T> {
        let pair = self
            .pairs
            .as_chunks::<2>()
            .0
            .iter()
            .find(|[key, _]| key.eq_ignore_ascii_case(name))?;
        let start = |letters| pair[1].chars().take(letters).collect::<String>();
        let report = |problem| {
            format!(
                "{name}={} in the address was ignored: {problem:#}.",
                start(SHOWN_LETTERS)
            )
        };
        let longest = if name == RESULT {
            RESULT_LETTERS
        } else {
            SHOWN_LETTERS
        };
        let parsed = parse(&start(longest)).map_err(report);
        parsed.map_err(|report| self.problems.push(report)).ok()
    }

    /// The name alone switches it on.
    fn flag(&mut self, name: &str) -> bool {
        let is_on = self.get(name, |typed| Ok(typed.is_empty() || words::switch(typed)?));
        is_on.unwrap_or(false)
    }

    pub fn graphics(&mut self) -> GraphicsChoice {
        let names = [
            ("webgpu", wgpu::Backends::BROWSER_WEBGPU),
            ("webgl2", wgpu::Backends::GL),
        ];
        GraphicsChoice {
            backends: self.get("backend", |typed| words::one_of(typed, &names)),
            ..Default::default()
        }
    }

    /// `server` is the page's own.
    pub fn start(&mut self, server: Option<Address>) -> Start {
        let seed = self.get("seed", |typed| words::count(typed, 0, u64::MAX));
        if let Some(invitation) = self.invitation(server) {
            return Start::Game(Opening::Join(RoomRequest {
                invitation,
                by_bot: false,
            }));
        }
        if let Some(theirs) = self.get(RESULT, Summary::from_link) {
            return Start::Game(Opening::Benchmark(theirs));
        }
        if let Some(options) = self.stress(seed) {
            return Start::Stress(options);
        }

        let named_mode = self.get("mode", modes::find);
        let (mode, first_seed) = (
            named_mode.unwrap_or(MAIN_MODE),
            seed.unwrap_or_else(fresh_seed),
        );
        let named_rules = self.get("rules", |name| twists::or_preset(mode, name, first_seed));
        let beat = self.get("beat", |typed| mode.parse_score(typed));
        // As with `boo play`, naming a mode skips the title screen. So does what the title cannot offer.
        let is_twisted = (named_rules.as_ref())
            .is_some_and(|setup| twists::named(mode, &setup.rules_name).is_some());
        let starts_at_once = named_mode.is_some() || beat.is_some() || is_twisted;
        let is_specific = starts_at_once || named_rules.is_some() || seed.is_some();
        let setup = named_rules.or_else(|| rules::usual(mode, first_seed).ok());
        let level = self.get("level", |name| level::named(mode, name));
        let players = self.get("players", |typed| {
            words::count(typed, 1, mode.max_players as u64)
        });
        let launch = setup.filter(|_| is_specific).map(|mut setup| {
            if let Some(level) = level {
                setup.keep_to(level);
            }
            let setup = setup.with_players(players.unwrap_or(1) as usize);
            Launch::asked_for(setup, seed.is_some(), beat)
        });
        Start::Game(match launch {
            Some(launch) if starts_at_once && self.problems.is_empty() => Opening::Play(launch),
            launch => Opening::Title(launch),
        })
    }

    fn invitation(&mut self, server: Option<Address>) -> Option<Invitation> {
        let room = self.get("room", RoomCode::parse)?;
        if let Some(invitation) = Invitation::back_to(&room) {
            return Some(invitation);
        }
        let no_server = "this site has no server of its own; set one under Play online";
        Some(Invitation {
            server: self.get("room", |_| server.clone().context(no_server))?,
            room: Wanted::Room(room),
            mode: self
                .get("mode", modes::find_for_room)
                .unwrap_or(ROOM_MODES[0]),
            name: self.get("name", |typed| Ok(typed.to_owned())),
        })
    }

    /// `None` unless the address asks for a stress test.
    fn stress(&mut self, seed: Option<u64>) -> Option<StressOptions> {
        let scene = self.get("scene", |typed| words::one_of(typed, &StressScene::NAMES));
        let most_boos = scene.unwrap_or_default().info().most_boos;
        let boos = self.get("stress", |typed| words::count(typed, 0, most_boos as u64));
        let program = match (self.flag("suite"), scene.unwrap_or_default()) {
            (true, _) => Program::Suite,
            _ if scene.is_none() && boos.is_none() => return None,
            (_, StressScene::Swarm) if self.flag("ramp") => Program::Ramp,
            (_, scene) => Program::Scene(scene),
        };
        let (usual, is_one_scene) = (
            StressOptions::of(program),
            matches!(program, Program::Scene(_)),
        );
        let mut count = |name, most| {
            self.get(name, |typed| words::count(typed, 1, most))
                .map(|count| count as usize)
        };
        let (frames, repeats) = (
            count("frames", StressOptions::MOST_FRAMES),
            count("repeat", StressOptions::MOST_REPEATS),
        );
        let is_swarm = matches!(program, Program::Ramp | Program::Scene(StressScene::Swarm));
        let size = self.get("size", |typed| words::size(typed, 1, LARGEST_SIDE_PX));
        let sea = self.flag("sea") && program == Program::Scene(StressScene::Swarm);
        let follows_canvas = self.flag("fullscreen") || is_swarm;
        Some(StressOptions {
            picture: size.or(usual.picture).filter(|_| !follows_canvas),
            boos: boos
                .filter(|_| is_one_scene)
                .map(|boos| boos as usize)
                .or(usual.boos),
            frames,
            repeats,
            duration: self
                .get("duration", StressOptions::parse_duration)
                .filter(|_| is_one_scene && frames.is_none()),
            verify: self.flag("verify"),
            sim_only: self.flag("sim-only") && is_swarm,
            plain: self.flag("plain"),
            cull: self.get("cull", words::switch).unwrap_or(true) && usual.cull && !sea,
            sea,
            seed: seed.unwrap_or(usual.seed),
            quality: self
                .get("quality", |typed| words::one_of(typed, &Quality::NAMES))
                .unwrap_or(usual.quality),
            view: self
                .get("view", |typed| words::one_of(typed, &View::NAMES))
                .filter(|_| is_swarm)
                .unwrap_or(usual.view),
            sprite_size: self.get("sprite-size", StressOptions::parse_sprite_size),
            ..usual
        })
    }
}
