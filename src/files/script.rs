//! Input scripts: on each line, a number of ticks and what is held during them.

use anyhow::{Context, Result, bail, ensure};

use super::{
    MAX_TICKS, Problem, Track,
    text::{check_size, decode, no_such, quoted, without_comment},
};
use crate::sim::{Buttons, Command, memory};

pub const MAX_BYTES: usize = 32 << 20;

const ACTIONS: [(&str, [i8; 2], Buttons); 9] = [
    ("up", [0, -1], Buttons::NONE),
    ("down", [0, 1], Buttons::NONE),
    ("left", [-1, 0], Buttons::NONE),
    ("right", [1, 0], Buttons::NONE),
    ("light", [0, 0], Buttons::LIGHT),
    ("lock", [0, 0], Buttons::LOCK),
    ("action", [0, 0], Buttons::ACTION),
    ("fire", [0, 0], Buttons::FIRE),
    ("idle", [0, 0], Buttons::NONE),
];

pub fn parse(bytes: &[u8]) -> Result<Track, Problem> {
    // Decoding holds four copies of the text, which another encoding may make twice as long.
    let copies = if str::from_utf8(bytes).is_ok() { 4 } else { 8 };
    check_size(bytes, MAX_BYTES)?;
    memory::check_room(copies * bytes.len(), "this script").map_err(Problem::new)?;
    let mut track = Track::default();
    for (number, line) in (1..).zip(decode(bytes, MAX_BYTES)?.lines()) {
        let line = without_comment(line);
        if line.is_empty() {
            continue;
        }
        let (ticks, command) = parse_line(line).map_err(|error| Problem::at(number, error))?;
        track.make_room(1).map_err(Problem::new)?;
        if !track.push(ticks, command) {
            let why = format!("the script passes the limit of {MAX_TICKS} ticks");
            return Err(Problem::at(number, why));
        }
    }
    Ok(track)
}

fn parse_line(line: &str) -> Result<(u32, Command)> {
    let (count, held) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    // `60.0` is plainly 60, but `1.000` is a thousand in half the world.
    let whole = count.strip_suffix(".0").or(count.strip_suffix(".00"));
    let digits = whole.unwrap_or(count);
    ensure!(
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()),
        "{} is not a whole number of ticks; write a line like `60 up+light`",
        quoted(count)
    );

    let mut is_held = [false; ACTIONS.len()];
    let names = held.split(|character: char| character == '+' || character.is_whitespace());
    for name in names.filter(|name| !name.is_empty()) {
        let known = ACTIONS.map(|(name, ..)| name);
        let index = known.iter().position(|it| it.eq_ignore_ascii_case(name));
        let index = index.with_context(|| no_such("action", name, known))?;
        is_held[index] = true;
    }
    if !is_held.contains(&true) {
        bail!("say what is held for these ticks, or write `{digits} idle`");
    }

    let (mut direction, mut buttons) = ([0, 0], Buttons::NONE);
    for ((_, [x, y], button), _) in ACTIONS.into_iter().zip(is_held).filter(|(_, held)| *held) {
        direction = [direction[0] + x, direction[1] + y];
        buttons = buttons.with(button, true);
    }
    let ticks = digits.parse().unwrap_or(u32::MAX);
    Ok((ticks, Command::keys(direction, buttons)))
}
