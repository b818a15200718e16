//! Values as people type them, on a command line or in a URL.

use anyhow::{Context, Result};
use glam::UVec2;

/// A whole number in a range. `1,000,000`, `1_000_000`, `1e6` and `1M` are all a million.
pub fn count(typed: &str, min: u64, max: u64) -> Result<u64> {
    let typed = typed.trim().to_lowercase().replace('_', "");
    let is_grouped = typed.split(',').skip(1).all(|group| group.len() == 3);
    let plain = if is_grouped {
        typed.replace(',', "")
    } else {
        typed
    };
    let scaled = || {
        let number: f64 = plain.replace('k', "e3").replace('m', "e6").parse().ok()?;
        // `1.000` is a thousand in half the world, so it is not taken for 1.
        let is_sure =
            !plain.ends_with(".000") && number.fract() == 0.0 && (0.0..1e15).contains(&number);
        is_sure.then_some(number as u64)
    };
    let number = plain.parse().ok().or_else(scaled);
    number
        .filter(|number| (min..=max).contains(number))
        .with_context(|| format!("it must be a whole number from {min} to {max}"))
}

/// `WxH`, with each side in a range.
pub fn size(typed: &str, min: u32, max: u32) -> Result<UVec2> {
    let side = |typed: &str| {
        count(typed, min.into(), max.into())
            .ok()
            .map(|side| side as u32)
    };
    let sides = typed
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.with_context(|| format!("it must be WIDTHxHEIGHT, each from {min} to {max}"))
}

pub fn one_of<T: Copy>(typed: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(typed.trim()));
    found.map(|&(_, value)| value).with_context(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        format!("choose from: {}", names.join(", "))
    })
}

pub fn switch(typed: &str) -> Result<bool> {
    let choices = [
        ("on", true),
        ("off", false),
        ("1", true),
        ("0", false),
        ("true", true),
        ("false", false),
    ];
    one_of(typed, &choices).ok().context("it must be on or off")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_can_be_written_many_ways_and_nothing_doubtful_is_guessed() {
        for typed in [
            "1000000",
            " 1,000,000 ",
            "1_000_000",
            "1e6",
            "1M",
            "1000k",
            "1000000.0",
        ] {
            assert_eq!(count(typed, 0, u64::MAX).ok(), Some(1_000_000), "{typed}");
        }
        for typed in [
            "", "-1", "1.5", "1,5", "1.000", "nan", "inf", "many", "1e30", "11",
        ] {
            assert!(count(typed, 0, 10).is_err(), "{typed}");
        }
        assert_eq!(
            count("18446744073709551615", 0, u64::MAX).ok(),
            Some(u64::MAX)
        );
    }
}
