//! `boo replay`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::{Usage, bundle, gif, machine, output, output_paths, picture::PictureArgs, play};
use crate::{
    files::{
        Kind, MAX_FILE_BYTES, MAX_TICKS, Replay,
        disk::{self, Watched},
        folder::name_of,
    },
    play::Game,
    scene::Art,
    ui::Opening,
    words,
};

fn parse_tick(typed: &str) -> Result<u32> {
    words::count(typed, 0, MAX_TICKS.into()).map(|tick| tick as u32)
}

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Play it back with no window; --png, --gif and --json imply this
    #[arg(long)]
    headless: bool,
    /// Save it as an animated GIF, at 640x360 unless --size says otherwise
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// The GIF's first tick
    #[arg(long, value_name = "TICK", requires = "gif", value_parser = parse_tick)]
    from: Option<u32>,
    /// The GIF's last tick
    #[arg(long, value_name = "TICK", requires = "gif", value_parser = parse_tick)]
    to: Option<u32>,
    /// A folder or zip of PNGs that replace the built-in sheets
    #[arg(long, value_name = "DIR")]
    skin: Option<PathBuf>,
    /// Print the last tick as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn read(path: &Path) -> Result<Replay> {
    let bytes = disk::read(path, MAX_FILE_BYTES)?;
    let replay = match Kind::of(&name_of(path), &bytes) {
        Kind::Replay | Kind::Script => Replay::from_bytes(&bytes),
        other => Err(other.misplaced("record a replay with --record")),
    };
    replay.with_context(|| path.display().to_string())
}

pub fn run(args: Args) -> Result<()> {
    let replay = read(&args.file)?;
    let mut skin_files = args.skin.as_deref().map(bundle::skin_at);
    let skin = skin_files.as_mut().map(Watched::read).transpose()?;
    let inputs = skin_files
        .iter()
        .flat_map(Watched::paths)
        .chain([&args.file])
        .cloned();
    let outputs = [("--gif", &args.gif), ("--png", &args.picture.png)];
    output_paths::check(inputs, &outputs, args.json)?;
    machine::check_room_for(replay.setup.boos, args.picture.plain)?;
    if !(args.headless || args.json || args.gif.is_some() || args.picture.png.is_some()) {
        return play::open(Opening::Replay(replay), skin.zip(skin_files));
    }

    let skin = skin.unwrap_or_default();
    if let Some(path) = &args.gif {
        let end = replay.ticks();
        let ticks = args.from.unwrap_or(0)..=args.to.unwrap_or(end).min(end);
        if ticks.is_empty() {
            let why = anyhow!("--from must come before --to and the replay's end, tick {end}");
            bail!(Usage(why));
        }
        let art = Art::with_skin(skin.clone());
        gif::save(path, &replay, ticks, &args.picture, art)?;
    }
    let mut game = Game::start(replay.setup.clone())?;
    while game.follow(&replay.tracks) {}
    game.check_memory()?;
    replay
        .check_ending(game.status())
        .with_context(|| args.file.display().to_string())?;
    args.picture.save(&game, skin)?;
    output::print_game(&game, args.json)
}
