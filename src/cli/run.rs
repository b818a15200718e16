//! `boo run`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::{
    Usage,
    game::{Chosen, GameArgs, parse_threads},
    output, output_paths,
    picture::PictureArgs,
};
use crate::{
    audio::WavRecorder,
    files::{
        MAX_TICKS, Track,
        disk::{self, AtomicFile},
        script,
    },
    modes::{self, ModeInfo},
    platform::interrupt,
    play::{Bot, Game},
    sim::{Command, TICKS_PER_SECOND},
    words,
};

/// Lets the last sound of a finished game ring out.
const WAV_TAIL_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
/// A WAV file holds 4 GiB, which is a little over this.
const MOST_WAV_TICKS: u32 = 6 * 3600 * TICKS_PER_SECOND;

#[derive(clap::Args)]
pub struct Args {
    /// One of the modes listed below
    #[arg(value_parser = modes::find)]
    mode: &'static ModeInfo,
    /// Lines such as `60 up+light`: a number of ticks and what the first player holds
    #[arg(long, value_name = "FILE", conflicts_with = "bot")]
    script: Option<PathBuf>,
    /// Let bots play every player
    #[arg(long)]
    bot: bool,
    /// The bot acts on what it saw this long ago; a person takes about 250
    #[arg(long, value_name = "MS", requires = "bot", value_parser = |typed: &str| words::count(typed, 0, 2000))]
    bot_delay_ms: Option<u64>,
    /// The bot never uses its light
    #[arg(long, requires = "bot")]
    bot_no_light: bool,
    /// The bot aims and times its moves no better than a person
    #[arg(long, requires = "bot")]
    bot_errors: bool,
    /// Stop after this many ticks, at 60 a second
    #[arg(long, value_name = "N", default_value = "216000", allow_negative_numbers = true,
          value_parser = |typed: &str| words::count(typed, 0, MAX_TICKS.into()))]
    ticks: u64,
    /// Save a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save the run's sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Threads for a large swarm [default: one per core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<u64>,
    /// Print the last tick as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn read_script(path: &Path) -> Result<Track> {
    script::parse(&disk::read(path, script::MAX_BYTES)?)
        .map_err(|problem| problem.in_file(path.display()))
}

pub fn run(args: Args) -> Result<()> {
    let Chosen {
        setup,
        skin,
        inputs,
        ..
    } = args.choose()?;
    let script = args.script.as_deref().map(read_script).transpose()?;
    if script.as_ref().is_some_and(|script| script.ticks() == 0) {
        output::note("boo: warning: the script has no ticks in it");
    }
    let scripted_ticks = script.as_ref().map_or(MAX_TICKS, Track::ticks);
    let ticks = scripted_ticks.min(args.ticks as u32);
    if args.wav.is_some() && ticks > MOST_WAV_TICKS {
        let why = anyhow!("--wav holds at most {MOST_WAV_TICKS} ticks; lower --ticks");
        bail!(Usage(why));
    }
    let outputs = [
        ("--record", &args.record),
        ("--wav", &args.wav),
        ("--png", &args.picture.png),
    ];
    output_paths::check(
        inputs.into_iter().chain(args.script.clone()),
        &outputs,
        args.json,
    )?;
    let wav_failure = disk::cannot("write", args.wav.as_deref().unwrap_or(Path::new("")));
    let wav_file = args.wav.as_deref().map(AtomicFile::create).transpose()?;
    let wav = wav_file.as_ref().map(|wav| WavRecorder::new(&wav.file));
    let mut wav = wav.transpose().with_context(wav_failure)?;

    let mut bots: Vec<Bot> = (0..setup.players).map(|player| args.bot(player)).collect();
    let mut commands = vec![Command::default(); setup.players];
    let mut game = Game::start(setup)?;
    game.rescue_in_a_crash();
    if args.record.is_some() {
        interrupt::on_request(|| {});
    }
    while !game.is_over() && game.status().ticks < ticks && !interrupt::is_requested() {
        if args.bot {
            for (command, bot) in commands.iter_mut().zip(&mut bots) {
                *command = bot.command(game.mode());
            }
        } else if let Some(script) = &script {
            commands[0] = script.at(game.status().ticks).unwrap_or_default();
        }
        if let Some(why) = bots.iter().find_map(|bot| bot.mind.gave_up.as_ref()) {
            output::note(format_args!("boo: the bot gave up: {why}"));
            break;
        }
        game.step(&commands);
        game.check_memory()?;
        if let Some(wav) = &mut wav {
            wav.tick(game.events(), &game.mode().ambience())
                .with_context(wav_failure)?;
        }
    }

    if let Some(path) = &args.record {
        game.check_room_for_replay()?;
        let mut replay = game.replay();
        replay.by_bot = args.bot;
        disk::write(path, &replay.to_bytes())?;
        if interrupt::is_requested() {
            let (path, ticks) = (path.display(), replay.ticks());
            output::note(format_args!(
                "boo: interrupted; {path} has the {ticks} ticks so far"
            ));
        }
    }
    interrupt::stop_deferring();
    let tail_ticks = if game.is_over() { WAV_TAIL_TICKS } else { 0 };
    let finished = wav.map_or(Ok(()), |wav| wav.finish(tail_ticks));
    finished.with_context(wav_failure)?;
    wav_file.map_or(Ok(()), AtomicFile::commit)?;
    args.picture.save(&game, skin.unwrap_or_default())?;
    output::print_game(&game, args.json)
}

impl Args {
    pub(super) fn choose(&self) -> Result<Chosen> {
        self.game.choose(self.mode)
    }

    fn bot(&self, player: usize) -> Bot {
        let delay_ticks = (self.bot_delay_ms.unwrap_or(0) as u32 * TICKS_PER_SECOND + 500) / 1000;
        let mut bot = Bot::new(player).reacting_in(delay_ticks);
        bot.mind.uses_light = !self.bot_no_light;
        bot.mind.errs = self.bot_errors;
        bot
    }
}
