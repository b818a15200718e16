//! What a page says about the game in the attributes of its `<body>`.

use super::Shell;
use crate::{
    modes::{Setup, Status},
    sim::Ambience,
    ui::screens::Screen,
};

impl Shell {
    pub(in crate::ui) fn facts(&self) -> Vec<(&'static str, String)> {
        let screen = match (self.screen(), &self.viewer) {
            (_, Some(viewer)) if viewer.has_ended() => "over",
            (_, Some(viewer)) if viewer.is_paused => "paused",
            (Screen::Playing | Screen::Replay, _) => "playing",
            (Screen::Title, _) => "title",
            (Screen::Paused, _) => "paused",
            (Screen::Over, _) => "over",
            _ => "menu",
        };
        let mut facts = vec![("screen", screen.to_owned())];
        let notice = self.profile.notices.latest();
        facts.extend(notice.map(|notice| ("notice", notice.to_owned())));
        if let Some(roster) = self
            .visit
            .as_ref()
            .and_then(|visit| visit.guest.roster.as_ref())
        {
            facts.extend([
                ("room", roster.code.to_string()),
                ("seats", roster.names.len().to_string()),
            ]);
        }
        if let Some(game) = self.shared_game() {
            facts.extend(play_facts(
                &game.setup,
                game.mode().status(),
                game.ambience(),
            ));
            facts.push(("seat", game.seat.to_string()));
            facts.extend(game.round_end().map(|end| ("hash", end.hash.clone())));
            return facts;
        }
        let is_demo = self.run.is_none() && self.viewer.is_none();
        let Some(game) = self.game().filter(|_| !is_demo) else {
            return facts;
        };
        facts.extend(play_facts(
            game.setup(),
            game.status(),
            game.mode().ambience(),
        ));
        let level = crate::ui::run::level_of(game);
        facts.extend(level.map(|level| ("level", level.name.clone())));
        if game.is_over() || !self.is_game_moving() {
            facts.push(("hash", game.mode().hash()));
        }
        facts
    }
}

fn play_facts(setup: &Setup, status: Status, ambience: Ambience) -> [(&'static str, String); 6] {
    let light = if ambience.light_on { "on" } else { "off" };
    let [x, y] = ambience.listener.to_array();
    [
        ("mode", setup.mode.name.to_owned()),
        ("players", setup.players.to_string()),
        ("pos", format!("{x:.1},{y:.1}")),
        ("light", light.to_owned()),
        ("ticks", status.ticks.to_string()),
        ("score", status.score.to_string()),
    ]
}
