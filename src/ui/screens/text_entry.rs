//! Entering a name, a code or an address: by typing, or from a grid of letters for a pad, a mouse or a finger.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::{typed_text, wording::as_sentence};
use crate::{
    audio::Chime,
    files::{Key, Score, Settings},
    net::{Address, RoomCode},
    scene::{Overlay, Rect, Size, can_draw, palette},
    ui::{
        context::Context,
        menu::{Nav, Panel},
        menu_screen::VEIL,
        screen::{Event, Field, Needs, Next, Screen, ScreenId, slide_in},
    },
};

const COLUMNS: usize = 10;
const CELL_PX: f32 = 40.0;
const FIELD_PX: f32 = 44.0;
/// Under the field, for a word on what has been typed.
const NOTE_PX: f32 = 26.0;

impl Field {
    fn heading(&self) -> &'static str {
        match self {
            Self::ScoreName(_) | Self::PlayerName => "Your name",
            Self::SenderName(_) => "Send it as",
            Self::RoomCode(_) => "The room's code",
            Self::Server(_) => "The server's address",
        }
    }

    /// With the three cells that follow them, they fill whole rows.
    fn letters(&self) -> &'static str {
        match self {
            Self::Server(_) => "abcdefghijklmnopqrstuvwxyz0123456789.:/-_~[]%?=",
            _ => "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-",
        }
    }

    fn longest(&self) -> usize {
        match self {
            Self::RoomCode(_) => RoomCode::LONGEST,
            Self::Server(_) => Address::LONGEST,
            _ => Score::NAME_LENGTH,
        }
    }

    fn cells(&self) -> usize {
        self.letters().len() + 3
    }

    fn cell_at(&self, cell: usize) -> Cell {
        match (self.letters().chars().nth(cell), self.cells() - cell) {
            (Some(letter), _) => Cell::Letter(letter),
            (_, 3) => Cell::Letter(' '),
            (_, 2) => Cell::Erase,
            _ => Cell::Done,
        }
    }

    fn panel(&self, bounds: Rect) -> Panel {
        let rows = (self.cells() / COLUMNS) as f32;
        Panel::centred(
            self.heading(),
            vec2(
                COLUMNS as f32 * CELL_PX,
                FIELD_PX + NOTE_PX + (rows + 1.0) * CELL_PX,
            ),
            bounds,
        )
    }

    fn cell_rect(&self, cell: usize, bounds: Rect) -> Rect {
        let place = vec2((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * CELL_PX;
        Rect::new(
            self.panel(bounds).content().min + Vec2::Y * (FIELD_PX + NOTE_PX) + place,
            Vec2::splat(CELL_PX),
        )
    }

    /// Under the grid. Keys and pads have their own ways back.
    fn cancel_rect(&self, bounds: Rect) -> Rect {
        let corner = self.cell_rect(self.cells(), bounds).min;
        Rect::new(corner, vec2(COLUMNS as f32, 1.0) * CELL_PX)
    }
}

enum Cell {
    Letter(char),
    Erase,
    Done,
}

pub struct TextEntry {
    field: Field,
    text: String,
    /// The old text is shown as selected, and the first letter replaces it.
    is_untouched: bool,
    /// What an input method has so far.
    composing: String,
    cell: usize,
}

impl TextEntry {
    pub fn new(field: Field, settings: &Settings) -> Self {
        let text = match &field {
            Field::RoomCode(_) => "",
            Field::Server(_) => &settings.online.server,
            Field::ScoreName(score) | Field::SenderName(score) => &score.name,
            Field::PlayerName => &settings.player.name,
        };
        Self {
            text: text.to_owned(),
            is_untouched: true,
            composing: String::new(),
            cell: field.cells() - 1,
            field,
        }
    }

    fn set(&mut self, text: &str) {
        // A room's link is what people have to paste.
        let linked_room = Address::parse(text).ok().and_then(|(_, room)| room);
        let text = match (&self.field, linked_room) {
            (Field::RoomCode(_), Some(room)) => &room.to_string(),
            _ => text,
        };
        let printable = text.chars().filter(|character| !character.is_control());
        self.text = printable.take(self.field.longest()).collect();
        if matches!(self.field, Field::RoomCode(_)) {
            self.text.make_ascii_uppercase();
        }
        self.is_untouched = false;
        // So that Enter, after typing or clicking, is always "done".
        self.cell = self.field.cells() - 1;
    }

    fn insert(&mut self, text: &str) {
        // Space is also the key that opened this screen.
        if self.is_untouched && text.trim().is_empty() {
            return;
        }
        let kept = if self.is_untouched { "" } else { &self.text };
        self.set(&format!("{kept}{text}"));
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_untouched) {
            self.text.clear();
        }
        self.text.pop();
    }

    /// Says whether the text is done.
    fn navigate(&mut self, nav: Nav) -> bool {
        let (row_start, column) = (self.cell / COLUMNS * COLUMNS, self.cell % COLUMNS);
        let cells = self.field.cells();
        self.cell = match nav {
            Nav::Left => row_start + (column + COLUMNS - 1) % COLUMNS,
            Nav::Right => row_start + (column + 1) % COLUMNS,
            Nav::Up => (self.cell + cells - COLUMNS) % cells,
            Nav::Down => (self.cell + COLUMNS) % cells,
            Nav::Confirm => {
                let cell = self.cell;
                if self.press(cell) {
                    return true;
                }
                cell
            }
            Nav::Start => return true,
            Nav::Back => self.cell,
        };
        false
    }

    /// Says whether the text is done.
    fn click(&mut self, pos: Vec2, bounds: Rect) -> bool {
        (0..self.field.cells())
            .find(|&cell| self.field.cell_rect(cell, bounds).contains(pos))
            .is_some_and(|cell| {
                self.cell = self.field.cells() - 1;
                self.press(cell)
            })
    }

    fn press(&mut self, cell: usize) -> bool {
        match self.field.cell_at(cell) {
            Cell::Done => return true,
            Cell::Erase => self.erase(),
            Cell::Letter(letter) => self.insert(&letter.to_string()),
        }
        false
    }

    fn is_cancelled_by(&self, event: &Event, bounds: Rect) -> bool {
        match event {
            Event::Pointer(pointer) => {
                pointer.is_click() && self.field.cancel_rect(bounds).contains(pointer.pos)
            }
            _ => event.nav() == Some(Nav::Back),
        }
    }

    fn note(&self) -> &'static str {
        if !self.text.chars().all(can_draw) {
            "A box is a letter that Boo keeps but cannot draw"
        } else if self.text.chars().count() == self.field.longest() {
            "That is as long as it can be"
        } else {
            ""
        }
    }

    fn draw_panel(&self, overlay: &mut Overlay) {
        let panel = self.field.panel(overlay.bounds);
        panel.draw(overlay);
        let field = Rect::new(
            panel.content().min,
            vec2(panel.content().size().x, FIELD_PX),
        );
        // A long address shows its end.
        let is_replaced = self.is_untouched && !self.composing.is_empty();
        let text = format!(
            "{}{}",
            if is_replaced { "" } else { &self.text },
            self.composing
        );
        let mut tails = text.char_indices().map(|(at, _)| &text[at..]);
        let shown = tails.find(|tail| overlay.width(tail, Size::Small) < field.size().x - 20.0);
        let shown = shown.unwrap_or_default();
        let width = overlay.width(shown, Size::Small);
        overlay.fill(field, palette::INK);
        if self.is_untouched && !is_replaced {
            let selection = Rect::around(field.centre(), vec2(width + 8.0, 24.0));
            overlay.fill(selection, palette::faded(palette::ACCENT, 0.3));
        }
        overlay.centred(shown, field.centre(), palette::TEXT);
        let caret = field.centre() + Vec2::X * (width / 2.0 + 4.0);
        overlay.fill(Rect::around(caret, vec2(2.0, 20.0)), palette::ACCENT);
        overlay.centred(
            self.note(),
            field.centre().with_y(field.max.y + NOTE_PX / 2.0),
            palette::DIM,
        );

        let cancel = self.field.cancel_rect(overlay.bounds);
        overlay.fill(cancel.shrunk(2.0), palette::faded(palette::TEXT, 0.05));
        overlay.centred("Cancel", cancel.centre(), palette::TEXT);
        for cell in 0..self.field.cells() {
            let rect = self.field.cell_rect(cell, overlay.bounds);
            let label = match self.field.cell_at(cell) {
                Cell::Letter(' ') => "_".to_owned(),
                Cell::Letter(letter) => letter.to_string(),
                Cell::Erase => "←".to_owned(),
                Cell::Done => "OK".to_owned(),
            };
            let (colour, backing) = if cell == self.cell {
                (palette::ACCENT, 0.25)
            } else {
                (palette::TEXT, 0.05)
            };
            overlay.fill(rect.shrunk(2.0), palette::faded(colour, backing));
            overlay.centred(&label, rect.centre(), colour);
        }
    }
}

impl Screen for TextEntry {
    fn id(&self) -> ScreenId {
        ScreenId::TextEntry(self.field.clone())
    }

    fn handle(&mut self, event: &Event, cx: &mut Context) -> Result<Next> {
        let mut is_done = false;
        match (event, event.nav()) {
            (Event::Typed(character), _) => self.insert(&character.to_string()),
            (Event::Inserted(text), _) => self.insert(text.trim()),
            (Event::Composing(text), _) => text.clone_into(&mut self.composing),
            (Event::TextEdited(text), _) => self.set(text),
            // A pad's B erases, and goes back once there is nothing left.
            (Event::Key(key, _), _)
                if key.name() == "Backspace"
                    || (key.name() == "PadEast" && !self.text.is_empty()) =>
            {
                self.erase()
            }
            (&Event::Key(key, _), _) if is_for_typing(key) => {}
            _ if self.is_cancelled_by(event, cx.bounds()) => {
                cx.audio.chime(Chime::Back);
                return Ok(Next::Pop);
            }
            (_, Some(nav)) => {
                cx.audio.chime(Chime::Move);
                is_done = self.navigate(nav);
            }
            (Event::Pointer(pointer), _) => {
                is_done = pointer.is_click() && self.click(pointer.pos, cx.bounds())
            }
            (Event::Closing, _) => {
                is_done = matches!(self.field, Field::ScoreName(_) | Field::PlayerName)
                    && !self.text.is_empty()
            }
            _ => {}
        }
        match is_done {
            // A text that cannot be used stays open, to be put right.
            true => typed_text::apply(&self.field, self.text.trim(), cx).map_err(as_sentence),
            false => Ok(Next::Stay),
        }
    }

    fn draw(&self, overlay: &mut Overlay, remaining: f32, _: &Context) {
        overlay.veil(VEIL);
        slide_in(overlay, remaining, |overlay| self.draw_panel(overlay));
    }

    fn buttons(&self, cx: &Context) -> Option<Rect> {
        Some(self.field.panel(cx.bounds()).content())
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            text_field: Some((self.text.clone(), self.field.heading())),
            ..Needs::default()
        }
    }
}

/// W and Space type here, whatever they do in other menus.
fn is_for_typing(key: Key) -> bool {
    let name = key.name();
    !(key.is_on_pad() || name.starts_with("Arrow") || matches!(name, "Enter" | "Escape"))
}
