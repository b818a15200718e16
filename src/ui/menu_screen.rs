//! Most screens are a menu. They list their rows and say what each does, and this works them
//! by keys, pad, mouse and touch.

use anyhow::Result;

use super::{
    Phase,
    context::Context,
    menu::{Item, Menu, Nav, Panel, RowInput, Value},
    screen::{Event, Needs, Next, PointerEvent, Screen, ScreenId, slide_in},
};
use crate::{
    audio::Chime,
    play::Game,
    scene::{Overlay, Rect, looks::Looks},
};

/// How much a menu darkens the game behind it.
pub const VEIL: f32 = 0.55;

pub trait MenuScreen {
    /// What its own rows do. A [`link`] needs none.
    type Choice;
    /// A tap beside the menu and its panel chooses its first row.
    const TAP_ANYWHERE: bool = false;

    fn id(&self) -> ScreenId;
    /// Built afresh whenever it is drawn or pressed.
    fn menu(&self, cx: &Context) -> Rows<Self::Choice>;
    fn choose(
        &mut self,
        _choice: Self::Choice,
        _input: RowInput,
        _cx: &mut Context,
    ) -> Result<Next> {
        Ok(Next::Stay)
    }
    /// What Esc does.
    fn back(&self) -> Option<RowAction<Self::Choice>> {
        Some(RowAction::Go(Next::Pop))
    }
    /// Sees each event first. `None` leaves it to the menu.
    fn intercept(&mut self, _event: &Event, _cx: &mut Context) -> Result<Option<Next>> {
        Ok(None)
    }
    fn draw_behind(&self, overlay: &mut Overlay, _cx: &Context) {
        overlay.veil(VEIL);
    }
    /// What it has besides its rows.
    fn draw_in_panel(&self, _overlay: &mut Overlay, _panel: &Panel, _cx: &Context) {}
    fn needs(&self, _cx: &Context) -> Needs {
        Needs::default()
    }
    fn backdrop(&self) -> Option<(&Game, Looks)> {
        None
    }

    fn open(self) -> Box<dyn Screen>
    where
        Self: Sized + 'static,
    {
        self.open_at(0)
    }

    fn open_at(self, selected: usize) -> Box<dyn Screen>
    where
        Self: Sized + 'static,
    {
        Box::new(WithCursor {
            screen: self,
            selected,
            held_row: None,
        })
    }
}

/// What a row does.
pub enum RowAction<Choice> {
    Go(Next),
    Choose(Choice),
}

pub type Row<Choice> = Item<RowAction<Choice>>;
pub type Rows<Choice> = Menu<RowAction<Choice>>;

pub fn row<Choice>(label: &str, choice: Choice) -> Row<Choice> {
    Item::button(label, RowAction::Choose(choice))
}

pub fn link<Choice>(label: &str, next: Next) -> Row<Choice> {
    Item::button(label, RowAction::Go(next))
}

struct WithCursor<S> {
    screen: S,
    selected: usize,
    /// The row that the pointer went down on, which has it until it lifts.
    held_row: Option<usize>,
}

impl<S: MenuScreen> WithCursor<S> {
    /// Rows come and go, so the remembered one may be past the end.
    fn menu_and_cursor(&self, cx: &Context) -> (Rows<S::Choice>, usize) {
        let menu = self.screen.menu(cx);
        let selected = self.selected.min(menu.items.len() - 1);
        (menu, selected)
    }

    fn act(
        &mut self,
        action: RowAction<S::Choice>,
        input: RowInput,
        cx: &mut Context,
    ) -> Result<Next> {
        match action {
            RowAction::Go(next) => Ok(next),
            RowAction::Choose(choice) => self.screen.choose(choice, input, cx),
        }
    }

    fn press(
        &mut self,
        action: RowAction<S::Choice>,
        input: RowInput,
        cx: &mut Context,
    ) -> Result<Next> {
        cx.audio.chime(match (&action, input) {
            (RowAction::Go(Next::Pop | Next::Home), _) => Chime::Back,
            (_, RowInput::Confirm) => Chime::Select,
            _ => Chime::Move,
        });
        self.act(action, input, cx)
    }

    fn navigate(&mut self, nav: Nav, cx: &mut Context) -> Result<Next> {
        let (mut menu, selected) = self.menu_and_cursor(cx);
        if let Some(neighbour) = menu.neighbour(selected, nav) {
            cx.audio.chime(Chime::Move);
            return Ok(Next::Select(neighbour));
        }
        let stepped = menu.row_to_step(selected);
        let mut take = |row: usize| menu.items.swap_remove(row).choice;
        let (action, input) = match nav {
            Nav::Back => (self.screen.back(), RowInput::Confirm),
            Nav::Left => (stepped.map(take), RowInput::Step(-1)),
            Nav::Right => (stepped.map(take), RowInput::Step(1)),
            _ => (Some(take(selected)), RowInput::Confirm),
        };
        action.map_or(Ok(Next::Stay), |action| self.press(action, input, cx))
    }

    fn point(&mut self, pointer: PointerEvent, cx: &mut Context) -> Result<Next> {
        let (mut menu, selected) = self.menu_and_cursor(cx);
        let under = menu.row_at(pointer.pos);
        if pointer.phase == Phase::Down {
            self.held_row = under;
        }
        let row = if pointer.is_held {
            self.held_row
        } else {
            under
        };
        let Some(row) = row.filter(|&row| row < menu.items.len()) else {
            let is_beside = under.is_none() && !menu.extent().contains(pointer.pos);
            return match S::TAP_ANYWHERE && is_beside && pointer.is_finger && pointer.is_click() {
                true => self.press(menu.items.swap_remove(0).choice, RowInput::Confirm, cx),
                false => Ok(Next::Stay),
            };
        };
        self.selected = row;
        let item = menu.items.swap_remove(row);
        let is_dragged = pointer.is_held && matches!(item.value, Value::Slider { .. });
        match item.input_at(pointer.pos.x, menu.row(row)) {
            Some(input) if pointer.is_click() && (is_dragged || under == Some(row)) => {
                self.press(item.choice, input, cx)
            }
            Some(drag) if is_dragged => self.act(item.choice, drag, cx),
            _ if row != selected => Ok(Next::Redraw),
            _ => Ok(Next::Stay),
        }
    }
}

impl<S: MenuScreen> Screen for WithCursor<S> {
    fn id(&self) -> ScreenId {
        self.screen.id()
    }

    fn handle(&mut self, event: &Event, cx: &mut Context) -> Result<Next> {
        if let Some(next) = self.screen.intercept(event, cx)? {
            return Ok(next);
        }
        match *event {
            // A thumb still down from play is no choice in a menu.
            Event::Pointer(pointer) if pointer.is_held || !pointer.is_finger => {
                self.point(pointer, cx)
            }
            Event::Select(row) => {
                self.selected = row;
                Ok(Next::Stay)
            }
            _ => event
                .nav()
                .map_or(Ok(Next::Stay), |nav| self.navigate(nav, cx)),
        }
    }

    fn draw(&self, overlay: &mut Overlay, remaining: f32, cx: &Context) {
        self.screen.draw_behind(overlay, cx);
        let (menu, selected) = self.menu_and_cursor(cx);
        slide_in(overlay, remaining, |overlay| {
            if let Some(panel) = &menu.panel {
                panel.draw(overlay);
                self.screen.draw_in_panel(overlay, panel, cx);
            }
            menu.draw(overlay, selected);
        });
    }

    fn needs(&self, cx: &Context) -> Needs {
        self.screen.needs(cx)
    }

    fn backdrop(&self) -> Option<(&Game, Looks)> {
        self.screen.backdrop()
    }

    fn buttons(&self, cx: &Context) -> Option<Rect> {
        Some(self.screen.menu(cx).rows_rect())
    }

    #[cfg(test)]
    fn menu(&self, cx: &Context) -> Option<Menu<()>> {
        Some(self.screen.menu(cx).without_choices())
    }
}
