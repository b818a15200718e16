//! What each typed text starts as, and what becomes of it.

use anyhow::{Result, anyhow};

use super::Shell;
use crate::{
    files::clean_name,
    net::{Address, RoomCode},
    ui::screens::{
        Screen, capitalised,
        text_entry::{Field, TextEntry},
    },
};

impl Shell {
    pub(super) fn begin_typing(&mut self, field: Field) {
        let settings = &self.profile.settings;
        let text = match field {
            Field::RoomCode => "",
            Field::Server => &settings.online.server,
            _ => &settings.player.name,
        };
        self.text_entry = TextEntry::new(field, text);
        self.open(Screen::TextEntry);
    }

    /// A text that cannot be used stays open, to be put right.
    pub(super) fn finish_typing(&mut self) {
        if let Err(error) = self.use_text() {
            self.profile
                .notices
                .warn(anyhow!(capitalised(&format!("{error:#}"))));
        }
    }

    fn use_text(&mut self) -> Result<()> {
        let (field, text) = (
            self.text_entry.field,
            self.text_entry.text.trim().to_owned(),
        );
        match field {
            Field::RoomCode => {
                let room = RoomCode::parse(&text)?;
                self.back();
                self.join_room(Some(room));
            }
            Field::Server => {
                let parsed = (!text.is_empty())
                    .then(|| Address::parse(&text))
                    .transpose()?;
                let (server, room) = parsed.unzip();
                self.profile.settings.online.server =
                    server.map(|server| server.to_string()).unwrap_or_default();
                self.back();
                self.select(0);
                if let Some(room) = room.flatten() {
                    self.join_room(Some(room));
                }
            }
            Field::PlayerName => {
                self.take_name(&text);
                self.back();
            }
            Field::ScoreName | Field::SenderName => {
                self.take_name(&text);
                self.back();
                // The next Enter plays again.
                self.select(0);
                if field == Field::SenderName {
                    self.send_score()?;
                }
            }
        }
        Ok(())
    }

    /// An empty name changes nothing.
    pub(super) fn take_name(&mut self, typed: &str) {
        let name = clean_name(typed);
        if name.is_empty() {
            return;
        }
        if let Some((_, replay)) = self.run.as_ref().and_then(|run| run.placed.clone()) {
            let name = name.clone();
            self.profile
                .update_scores(move |scores| scores.rename(&replay, &name));
        }
        if let Some(visit) = &mut self.visit {
            visit.guest.rename(&name);
        }
        self.profile.settings.player.name = name;
    }
}
