//! The menu over a game. It pauses a run, and a room's game goes on behind it.

use anyhow::Result;
use glam::vec2;

use super::{prompts, rows};
use crate::{
    audio::Chime,
    play::Run,
    scene::Overlay,
    ui::{
        context::Context,
        menu::{Menu, Nav, Panel},
        menu_screen::{MenuScreen, Rows, link},
        screen::{Afterwards, Event, Next, ScreenId},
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
        let can_suspend = run.can_be_suspended();
        let if_long = |hint| if can_suspend { hint } else { "" };
        let leaving = |label, afterwards, at_once| {
            let next = match run.has_much_at_stake() {
                true => Next::Push(ScreenId::GivingUp(afterwards)),
                false => at_once,
            };
            link(label, next).hinting(if_long("Ends this game"))
        };
        let suspend =
            link("Suspend", Next::Suspend(Afterwards::Home)).hinting("Save it, and resume later");
        let exit_label = if can_suspend {
            "Give up"
        } else {
            self.exit_label
        };
        let quit = match can_suspend {
            true => link("Quit", Next::Suspend(Afterwards::Quit)).hinting("Suspends the game too"),
            false => link("Quit", Next::Quit),
        };
        let retry = leaving("Retry", Afterwards::Retry, Next::Retry);
        let mut items = vec![resume, retry, rows::options()];
        items.extend(can_suspend.then_some(suspend));
        items.push(leaving(exit_label, Afterwards::Home, Next::Home));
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

/// The question before a run with much at stake is thrown away.
pub struct GivingUp(pub Afterwards);

impl MenuScreen for GivingUp {
    type Choice = ();

    fn id(&self) -> ScreenId {
        ScreenId::GivingUp(self.0)
    }

    fn menu(&self, cx: &Context) -> Rows<()> {
        let (suspend, give_up, next) = match self.0 {
            Afterwards::Retry => (
                "Suspend it, and retry",
                "Give it up, and retry",
                Next::Retry,
            ),
            _ => ("Suspend it instead", "Give it up", Next::Home),
        };
        let is_best = cx.session.run().is_some_and(Run::has_beaten_best);
        let items = vec![
            link("No, go back", Next::Pop).hinting(if is_best {
                "It is your best yet"
            } else {
                ""
            }),
            link(suspend, Next::Suspend(self.0)).hinting("You can resume it later"),
            link(give_up, next).hinting("It is lost, and makes no score"),
        ];
        Menu::boxed("Give up?", vec2(320.0, 0.0), items, cx.bounds())
    }
}
