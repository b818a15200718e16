//! Entering a name: by typing, or from a grid of letters for a pad, a mouse or a finger.

use glam::{Vec2, vec2};

use crate::{
    files::Score,
    scene::{Align, Overlay, Rect, Size, palette},
    ui::menu::{Nav, Panel},
};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
const COLUMNS: usize = 10;
const SPACE: usize = LETTERS.len();
const ERASE: usize = SPACE + 1;
const DONE: usize = SPACE + 2;
const CELLS: usize = DONE + 1;
const CELL_PX: f32 = 40.0;
const FIELD_PX: f32 = 44.0;

pub struct NameEntry {
    pub name: String,
    /// The old name is shown as selected, and the first letter replaces it.
    is_untouched: bool,
    cell: usize,
}

fn panel(bounds: Rect) -> Panel {
    Panel::centred(
        "Your name",
        vec2(
            COLUMNS as f32 * CELL_PX,
            FIELD_PX + 12.0 + (CELLS / COLUMNS) as f32 * CELL_PX,
        ),
        bounds,
    )
}

fn cell_rect(cell: usize, bounds: Rect) -> Rect {
    let place = vec2((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * CELL_PX;
    Rect::new(
        panel(bounds).content().min + Vec2::Y * (FIELD_PX + 12.0) + place,
        Vec2::splat(CELL_PX),
    )
}

impl NameEntry {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            is_untouched: true,
            cell: DONE,
        }
    }

    pub fn set(&mut self, name: &str) {
        self.name = name
            .chars()
            .filter(|character| !character.is_control())
            .take(Score::NAME_LENGTH)
            .collect();
        self.is_untouched = false;
    }

    pub fn type_in(&mut self, character: char) {
        // Space is also the key that opened this screen.
        if self.is_untouched && character == ' ' {
            return;
        }
        let kept = if self.is_untouched { "" } else { &self.name };
        self.set(&format!("{kept}{character}"));
        // So that Enter, after typing, is always "done".
        self.cell = DONE;
    }

    pub fn erase(&mut self) {
        if std::mem::take(&mut self.is_untouched) {
            self.name.clear();
        }
        self.name.pop();
    }

    /// Says whether the name is done.
    pub fn navigate(&mut self, nav: Nav) -> bool {
        let (row_start, column) = (self.cell / COLUMNS * COLUMNS, self.cell % COLUMNS);
        self.cell = match nav {
            Nav::Left => row_start + (column + COLUMNS - 1) % COLUMNS,
            Nav::Right => row_start + (column + 1) % COLUMNS,
            Nav::Up => (self.cell + CELLS - COLUMNS) % CELLS,
            Nav::Down => (self.cell + COLUMNS) % CELLS,
            Nav::Confirm => return self.press(self.cell),
            Nav::Start => return true,
            Nav::Back => {
                // An empty name changes nothing.
                self.name.clear();
                return true;
            }
        };
        false
    }

    /// Says whether the name is done.
    pub fn click(&mut self, pos: Vec2, bounds: Rect) -> bool {
        (0..CELLS)
            .find(|&cell| cell_rect(cell, bounds).contains(pos))
            .is_some_and(|cell| self.press(cell))
    }

    fn press(&mut self, cell: usize) -> bool {
        match cell {
            DONE => return true,
            ERASE => self.erase(),
            _ => self.type_in(LETTERS.chars().nth(cell).unwrap_or(' ')),
        }
        self.cell = cell;
        false
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        let panel = panel(overlay.bounds);
        panel.draw(overlay);
        let field = Rect::new(
            panel.content().min,
            vec2(panel.content().size().x, FIELD_PX),
        );
        let width = overlay.width(&self.name, Size::Small);
        overlay.fill(field, palette::INK);
        if self.is_untouched {
            overlay.fill(
                Rect::around(field.centre(), vec2(width + 8.0, 24.0)),
                palette::faded(palette::ACCENT, 0.3),
            );
        }
        overlay.label(&self.name, field.centre(), Align::Centre, palette::TEXT);
        overlay.fill(
            Rect::around(
                field.centre() + Vec2::X * (width / 2.0 + 4.0),
                vec2(2.0, 20.0),
            ),
            palette::ACCENT,
        );

        for cell in 0..CELLS {
            let rect = cell_rect(cell, overlay.bounds);
            let label = match cell {
                SPACE => "_",
                ERASE => "←",
                DONE => "OK",
                _ => &LETTERS[cell..=cell],
            };
            let (colour, backing) = if cell == self.cell {
                (palette::ACCENT, 0.25)
            } else {
                (palette::TEXT, 0.05)
            };
            overlay.fill(rect.shrunk(2.0), palette::faded(colour, backing));
            overlay.label(label, rect.centre(), Align::Centre, colour);
        }
    }
}
