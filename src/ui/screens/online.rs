//! The ways into an online room.

use anyhow::Result;
use glam::vec2;

use super::{
    rows::{self, CARD_PX},
    wording::capitalised,
};
use crate::{
    modes::{ModeInfo, ROOM_MODES},
    scene::{Align, Overlay, palette},
    ui::{
        context::Context,
        menu::{Menu, Panel, RowInput, Value},
        menu_screen::{MenuScreen, Rows, row},
        rooms,
        screen::{Field, Next, ScreenId},
    },
};

const LINE_PX: f32 = 22.0;
const ABOUT: &str =
    "Up to four play in a room, on desktops and in browsers alike, and bots take the empty seats.";
const ABOUT_PX: f32 = CARD_PX + 4.0 * LINE_PX;
const ADDRESS_LETTERS: usize = 24;

pub struct Online(pub &'static ModeInfo);

pub enum Choice {
    Mode,
    PublicRoom,
    NewRoom,
}

impl Online {
    fn tab(&self) -> usize {
        ROOM_MODES
            .iter()
            .position(|mode| mode.name == self.0.name)
            .unwrap_or(0)
    }
}

impl MenuScreen for Online {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Online(self.0.name)
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let name = rows::text(
            "Your name",
            Field::PlayerName,
            &cx.profile.settings.player.name,
        );
        let (address, code) = (Field::Server(self.0.name), Field::RoomCode(self.0.name));
        let Some(server) = cx.profile.server().map(|server| server.to_string()) else {
            let set = rows::opens("Set a server", ScreenId::TextEntry(address));
            let items = vec![
                set.hinting("Anyone can host one with: boo serve"),
                name,
                rows::back(),
            ];
            return Menu::beside("Play online", ABOUT_PX, items, cx.bounds());
        };
        let short = match server.split_at_checked(ADDRESS_LETTERS) {
            Some((start, rest)) if !rest.is_empty() => format!("{start}..."),
            _ => server,
        };
        let names = ROOM_MODES
            .iter()
            .map(|mode| capitalised(mode.name))
            .collect();
        let items = vec![
            row("Quick match", Choice::PublicRoom).hinting("A public room, with whoever comes"),
            row("", Choice::Mode)
                .showing(Value::Tabs {
                    names,
                    chosen: self.tab(),
                })
                .hinting(self.0.goal),
            row("New private room", Choice::NewRoom).hinting("Friends come in by its code or link"),
            rows::opens("Join by code", ScreenId::TextEntry(code)).hinting("A friend's room"),
            name,
            rows::text("Server", address, &short).hinting("It keeps the online scores too"),
            rows::back(),
        ];
        Menu::beside("Play online", ABOUT_PX, items, cx.bounds())
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        match choice {
            Choice::Mode => {
                self.0 = ROOM_MODES[input.pick(self.tab(), ROOM_MODES.len())];
                Ok(Next::Stay)
            }
            Choice::PublicRoom => rooms::join_from_menu(self.0, None, cx),
            Choice::NewRoom => rooms::open_private(self.0, cx),
        }
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, _: &Context) {
        let top = panel.about_rect(CARD_PX);
        rows::draw_card(overlay, self.0, top);
        let lines = overlay.wrap(ABOUT, top.size().x - 16.0);
        let pen = vec2(top.min.x + 8.0, top.max.y + LINE_PX);
        overlay.lines(&lines, pen, Align::Left, LINE_PX, palette::DIM);
    }
}
