//! The menu over a game. It pauses a run, and a room's game goes on behind it.

use anyhow::Result;
use glam::vec2;

use super::{prompts, rows};
use crate::{
    audio::Chime,
    scene::Overlay,
    ui::{
        context::Context,
        menu::{Menu, Nav, Panel},
        menu_screen::{MenuScreen, Rows, link},
        screen::{Event, Next, ScreenId},
    },
};

pub struct Pause {
    pub exit_label: &'static str,
}

impl MenuScreen for Pause {
    type Choice = ();

    fn id(&self) -> ScreenId {
        ScreenId::Paused
    }

    fn menu(&self, cx: &Context) -> Rows<()> {
        let resume = link("Resume", Next::Pop);
        let Some(run) = cx.session.run() else {
            let items = vec![
                resume.hinting("The game goes on meanwhile"),
                rows::options(),
                link("Leave the room", Next::Home).hinting("A bot takes your seat"),
            ];
            return Menu::boxed("Online", vec2(300.0, 0.0), items, cx.bounds());
        };
        let is_long = run.can_be_suspended();
        let if_long = |hint| if is_long { hint } else { "" };
        let retry = link("Retry", Next::Retry).hinting(if_long("This game will be lost"));
        let suspend = link("Suspend", Next::Suspend).hinting("Save it, and resume later");
        let leave = link(
            if is_long { "Give up" } else { self.exit_label },
            Next::Home,
        );
        let quit = link("Quit", Next::Quit).hinting(if_long("Suspends the game too"));
        let mut items = vec![resume, retry, rows::options()];
        items.extend(is_long.then_some(suspend));
        items.push(leave.hinting(if_long("This game will be lost")));
        items.extend((!cx.is_page).then_some(quit));
        Menu::boxed("Paused", vec2(240.0, 0.0), items, cx.bounds())
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Next>> {
        Ok((event.nav() == Some(Nav::Start)).then(|| {
            cx.audio.chime(Chime::Back);
            Next::Pop
        }))
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let has_room = overlay.bounds.max.y - panel.frame.max.y > 170.0;
        if let Some(run) = cx.session.run().filter(|_| has_room) {
            prompts::draw_legend(overlay, run.launch.setup.mode, run.launch.setup.players, cx);
        }
    }
}
