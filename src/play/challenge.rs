//! A finished game as a dare: the same game for someone else, with the score to beat.

use super::Game;
use crate::files::{level, tuning};

pub struct Challenge {
    mode: &'static str,
    /// A link's parameters and a command's flags have the same names.
    options: Vec<(&'static str, String)>,
}

impl Challenge {
    /// `None` if no link could ask for the same game, or there is no score to beat.
    pub fn of(game: &Game) -> Option<Self> {
        let (setup, score) = (game.setup(), game.status().score);
        if score == 0 || setup.boos > 0 || !tuning::is_current(setup) {
            return None;
        }
        let mut options = vec![
            ("seed", setup.seed.to_string()),
            ("rules", setup.rules_name.clone()),
        ];
        match setup.first_level {
            Some(0) => {}
            Some(_) => return None,
            None => {
                let played = setup.levels.first()?;
                level::named(setup.mode, &played.name)
                    .ok()
                    .filter(|own| own == played)?;
                options.push(("level", played.name.clone()));
            }
        }
        options.extend((setup.players > 1).then(|| ("players", setup.players.to_string())));
        options.push(("beat", setup.mode.exact_score(score)));
        Some(Self {
            mode: setup.mode.name,
            options,
        })
    }

    /// For the page's address.
    pub fn query(&self) -> String {
        let pairs = self
            .options
            .iter()
            .map(|(name, value)| format!("&{name}={value}"));
        format!("mode={}{}", self.mode, String::from_iter(pairs))
    }

    pub fn command(&self) -> String {
        let flags = self
            .options
            .iter()
            .map(|(name, value)| format!(" --{name} {value}"));
        format!("boo play {}{}", self.mode, String::from_iter(flags))
    }
}
