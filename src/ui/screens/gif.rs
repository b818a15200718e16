//! The wait while the end of a run is made into a GIF.

use anyhow::{Context as _, Result};
use glam::vec2;

use super::rows::{self, BAR_ROOM_PX};
use crate::{
    play::{Clip, ClipStyle},
    scene::Overlay,
    ui::{
        context::Context,
        menu::{Menu, Panel},
        menu_screen::{MenuScreen, Rows, link},
        screen::{Event, Needs, Next, ScreenId},
        wardrobe,
    },
};

const WIDTH_PX: f32 = 340.0;
const FAILED: &str = "Could not save the GIF";

/// The work itself is the context's `clip`, which the shell drops when this screen goes.
pub struct MakingGif;

impl MakingGif {
    pub fn begin(cx: &mut Context) -> Result<Self> {
        cx.clip = Some(Box::new(clip_of_run(cx).context(FAILED)?));
        Ok(Self)
    }
}

fn clip_of_run(cx: &Context) -> Result<Clip> {
    let run = cx.session.run().context("there is no game")?;
    let gpu = cx.gpu.clone().context("there is no graphics device")?;
    let settings = &cx.profile.settings;
    let style = ClipStyle {
        options: cx.tuner.options(settings.picture.quality),
        looks: wardrobe::chosen(&cx.profile.progress),
        calm: !settings.comfort.flashes,
        brightness: settings.picture.brightness as f32 / 100.0,
    };
    Clip::new(run.game.replay(), run.marks.clone(), style, gpu)
}

/// Says whether it is done.
fn work(cx: &mut Context) -> Result<bool> {
    let clip = cx.clip.as_mut().context("it was interrupted; try again")?;
    let Some(bytes) = clip.advance(&cx.profile.art)? else {
        return Ok(false);
    };
    let name = clip.file_name();
    cx.hand_over("gifs", name, bytes).map(|()| true)
}

impl MenuScreen for MakingGif {
    type Choice = ();

    fn id(&self) -> ScreenId {
        ScreenId::Gif
    }

    fn menu(&self, cx: &Context) -> Rows<()> {
        let items = vec![link("Cancel", Next::Pop)];
        Menu::boxed(
            "Making the GIF",
            vec2(WIDTH_PX, BAR_ROOM_PX),
            items,
            cx.bounds(),
        )
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Next>> {
        let has_ended = matches!(event, Event::Frame)
            && work(cx).unwrap_or_else(|error| {
                cx.profile.notices.warn(error.context(FAILED));
                true
            });
        Ok(has_ended.then_some(Next::PopAndReset))
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            every_frame: true,
            ..Needs::default()
        }
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let share = cx.clip.as_ref().map_or(0.0, |clip| clip.progress());
        rows::draw_progress(overlay, panel, share);
    }
}
