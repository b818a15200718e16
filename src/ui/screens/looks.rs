//! Choosing the torch and the room, over a picture of them. A locked one can be seen too.

use anyhow::Result;
use glam::vec2;

use super::{rows, wording::capitalised};
use crate::{
    files::rules,
    modes::MAIN_MODE,
    play::Game,
    scene::{Overlay, counted, looks::Looks},
    sim::{Buttons, Command},
    ui::{
        context::Context,
        menu::{Menu, RowInput, Value},
        menu_screen::{MenuScreen, Rows, row},
        profile::Profile,
        screen::{Next, ScreenId},
        wardrobe::{self, Part},
    },
};

const WIDTH_PX: f32 = 390.0;
/// The panel, with a margin.
const PANEL_ROOM_PX: [f32; 2] = [450.0, 250.0];
const PREVIEW_SEED: u64 = 3;
const PREVIEW_BOOS: usize = 50;

pub struct LookChooser {
    preview: Game,
    /// Those in the picture. One that is unlocked is chosen as soon as it is shown.
    shown: Looks,
}

impl LookChooser {
    pub fn new(profile: &Profile) -> Result<Self> {
        let setup = rules::usual(MAIN_MODE, PREVIEW_SEED)?.with_boos(PREVIEW_BOOS);
        let mut preview = Game::start(setup)?;
        // Up and to the right is clear of the panel on every screen.
        let shine = Command::keys([1, -1], Buttons::LIGHT);
        (0..6).for_each(|_| preview.step(&[shine]));
        Ok(Self {
            preview,
            shown: wardrobe::chosen(&profile.progress),
        })
    }
}

impl MenuScreen for LookChooser {
    type Choice = Part;

    fn id(&self) -> ScreenId {
        ScreenId::Looks
    }

    fn menu(&self, cx: &Context) -> Rows<Part> {
        let (held, mut shown) = (cx.profile.medals(), self.shown);
        let mut items = Vec::from(Part::ALL.map(|part| {
            let (look, open, names) = (*part.of(&mut shown), part.open_looks(held), part.names());
            let takes = |look: usize| counted(part.medals_needed()[look] as u64, "medal");
            let hint = match look < open {
                false => format!("Locked: it takes {}, and you have {held}", takes(look)),
                true if open < names.len() => {
                    format!("In use. The next unlocks at {}", takes(open))
                }
                true => "In use".to_owned(),
            };
            let value = Value::pick(capitalised(names[look]), look, names.len(), open);
            row(&capitalised(part.noun()), part)
                .showing(value)
                .hinting(&hint)
        }));
        items.push(rows::back());
        let mut area = cx.bounds();
        match area.size().x > area.size().y {
            true => area.max.x = area.min.x + PANEL_ROOM_PX[0].max(0.42 * area.size().x),
            false => area.min.y = area.max.y - PANEL_ROOM_PX[1],
        }
        Menu::boxed("Looks", vec2(WIDTH_PX, 0.0), items, area)
    }

    fn choose(&mut self, part: Part, input: RowInput, cx: &mut Context) -> Result<Next> {
        let shown = part.of(&mut self.shown);
        let look = input.pick(*shown, part.names().len());
        *shown = look;
        if look < part.open_looks(cx.profile.medals()) {
            cx.profile
                .update_progress(move |progress| part.choose(look, progress));
        }
        Ok(Next::Stay)
    }

    fn draw_behind(&self, _: &mut Overlay, _: &Context) {}

    fn backdrop(&self) -> Option<(&Game, Looks)> {
        Some((&self.preview, self.shown))
    }
}
