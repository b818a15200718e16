//! What a page says about the game in the attributes of its `<body>`.

use glam::Vec2;

use super::Shell;
use crate::{
    modes::{Mode, Setup},
    play::Session,
    sim::Ambience,
    ui::screen::ScreenId,
};

impl Shell {
    pub(in crate::ui) fn facts(&self) -> Vec<(&'static str, String)> {
        let session = &self.cx.session;
        let screen = match (self.screen(), session) {
            (_, Session::Replay(playback, _)) if playback.has_ended() => "over",
            (_, Session::Replay(playback, _)) if playback.is_paused => "paused",
            (ScreenId::Playing | ScreenId::Replay, _) => "playing",
            (ScreenId::Title, _) => "title",
            (ScreenId::Paused, _) => "paused",
            (ScreenId::Over, _) => "over",
            _ => "menu",
        };
        let mut facts = vec![("screen", screen.to_owned())];
        let notice = self.cx.profile.notices.latest();
        facts.extend(notice.map(|notice| ("notice", notice.to_owned())));
        if let Session::Local(run) = session {
            let as_text = run.launch.setup.mode.score_writer();
            facts.extend(run.to_beat().map(|mark| ("mark", mark.text(as_text))));
            facts.extend(run.twist.map(|twist| ("twist", twist.name.to_owned())));
        }
        if let Some(invitation) = session.room().map(|room| &room.client.invitation) {
            let code = invitation.room.code();
            facts.extend(code.map(|code| ("link", code.query(invitation.mode))));
        }
        if let Some(roster) = session.room().and_then(|room| room.client.roster.as_ref()) {
            facts.push(("room", roster.code.to_string()));
            facts.push(("seats", roster.names.len().to_string()));
        }
        if let Some(game) = session.online_game() {
            facts.extend(play_facts(
                &game.setup,
                game.mode(),
                game.seat,
                game.ambience(),
            ));
            facts.push(("seat", game.seat.to_string()));
            facts.extend(game.round_end().map(|end| ("hash", end.hash.clone())));
        } else if let (Session::Local(_) | Session::Replay(..), Some(game)) =
            (session, session.game())
        {
            let mode = game.mode();
            facts.extend(play_facts(
                game.setup(),
                mode,
                mode.leading_seat(),
                mode.ambience(),
            ));
            facts.extend(game.level().map(|level| ("level", level.name.clone())));
            if game.is_over() || !self.is_game_moving() {
                facts.push(("hash", mode.hash()));
            }
        }
        facts
    }
}

fn play_facts(
    setup: &Setup,
    mode: &dyn Mode,
    seat: usize,
    ambience: Ambience,
) -> [(&'static str, String); 6] {
    let (status, light) = (mode.status(), if ambience.light_on { "on" } else { "off" });
    let Vec2 { x, y } = mode.player(seat).map_or(Vec2::ZERO, |player| player.pos);
    [
        ("mode", setup.mode.name.to_owned()),
        ("players", setup.players.to_string()),
        ("pos", format!("{x:.1},{y:.1}")),
        ("light", light.to_owned()),
        ("ticks", status.ticks.to_string()),
        ("score", status.score.to_string()),
    ]
}
