//! The buttons on a touch screen. Everything here is in overlay pixels.

use glam::{Vec2, vec2};

use crate::{
    files::Action,
    modes::{Control, ModeInfo},
    scene::{
        Overlay, Rect,
        palette::{self, Colour},
    },
    ui::Phase,
};

const BUTTON: Vec2 = vec2(88.0, 72.0);
const MARGIN_PX: f32 = 14.0;
const GAP_PX: f32 = 8.0;
/// A thumb that nobody is watching lands this far off, and still counts.
const REACH_PX: f32 = 26.0;
const PAUSE_BUTTON_PX: f32 = 60.0;
/// Columns and rows from the bottom right corner, the most important button first.
const RIGHT_HAND: [Vec2; 3] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0)];
/// The arrows, in columns and rows from the bottom left corner.
const LEFT_HAND: [(Control, Action, Vec2); 3] = [
    (Control::LeftAndRight, Action::Left, Vec2::ZERO),
    (Control::LeftAndRight, Action::Right, Vec2::X),
    (Control::Down, Action::Down, vec2(0.5, -1.0)),
];

pub struct Button {
    pub action: Action,
    pub rect: Rect,
    /// A direction has an arrow instead.
    label: &'static str,
}

pub fn pause_button(bounds: Rect) -> Rect {
    Rect::new(
        vec2(bounds.max.x - PAUSE_BUTTON_PX, bounds.min.y),
        Vec2::splat(PAUSE_BUTTON_PX),
    )
}

pub fn touch_buttons(mode: &ModeInfo, bounds: Rect) -> Vec<Button> {
    let inside = bounds.shrunk(MARGIN_PX);
    let button = |action, label, corner: Vec2, cells: Vec2| Button {
        action,
        label,
        rect: Rect::new(corner + cells * (BUTTON + GAP_PX), BUTTON),
    };
    let scheme = mode.controls;
    let has = |control| scheme.touch_buttons.contains(&control);
    let actions = scheme.labels.iter().filter(|row| has(row.0));
    let actions = actions.filter_map(|&(control, label)| match control {
        Control::Light => Some((Action::Light, label)),
        Control::Action => Some((Action::Act, label)),
        Control::Fire => Some((Action::Fire, label)),
        _ => None,
    });
    let right_hand = actions
        .zip(RIGHT_HAND)
        .map(|((action, label), cells)| button(action, label, inside.max - BUTTON, -cells));
    let corner = vec2(inside.min.x, inside.max.y - BUTTON.y);
    let left_hand = LEFT_HAND.into_iter().filter(|arrow| has(arrow.0));
    right_hand
        .chain(left_hand.map(|(_, action, cells)| button(action, "", corner, cells)))
        .collect()
}

/// The fingers that began on a button, and what each is on now.
#[derive(Default)]
pub struct Presses {
    fingers: Vec<(u64, Action)>,
    pub tapped: Vec<Action>,
}

impl Presses {
    /// Says whether the finger belongs to the buttons. One that slides off a button keeps it
    /// until it reaches another.
    pub fn touch(&mut self, finger: u64, phase: Phase, pos: Vec2, buttons: &[Button]) -> bool {
        let distance = |button: &Button| pos.distance(pos.clamp(button.rect.min, button.rect.max));
        let nearest = buttons
            .iter()
            .filter(|button| distance(button) < REACH_PX)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|button| button.action);
        let index = self.fingers.iter().position(|&(known, _)| known == finger);
        let before = index.map(|index| self.fingers.remove(index).1);
        let now = match phase {
            Phase::Down => nearest,
            Phase::Moved => before.and(nearest).or(before),
            Phase::Up | Phase::Cancelled => None,
        };
        self.fingers.extend(now.map(|action| (finger, action)));
        self.tapped.extend(now.filter(|_| now != before));
        now.or(before).is_some()
    }

    pub fn held(&self) -> impl Iterator<Item = Action> {
        self.fingers.iter().map(|&(_, action)| action)
    }

    pub fn draw(&self, overlay: &mut Overlay, buttons: &[Button]) {
        for button in buttons {
            let (colour, opacity) = match self.held().any(|action| action == button.action) {
                true => (palette::ACCENT, 0.9),
                false => (palette::TEXT, 0.5),
            };
            let first = overlay.sprites.len();
            overlay.panel(button.rect);
            overlay.fade(first, opacity);
            draw_arrow(overlay, button, colour);
            let lines = overlay.wrap(button.label, BUTTON.x - 6.0);
            for (index, line) in lines.iter().enumerate() {
                let down = (index as f32 - (lines.len() - 1) as f32 / 2.0) * 20.0;
                let anchor = button.rect.centre() + Vec2::Y * down;
                overlay.centred(line, anchor, colour);
            }
        }
    }
}

fn draw_arrow(overlay: &mut Overlay, button: &Button, colour: Colour) {
    let way = match button.action {
        Action::Left => Vec2::NEG_X,
        Action::Right => Vec2::X,
        Action::Down => Vec2::Y,
        _ => return,
    };
    for bar in -3..=3 {
        let size = way.abs() * 2.0 + way.perp().abs() * (14 - 4 * bar) as f32;
        overlay.fill(
            Rect::around(button.rect.centre() + way * 2.0 * bar as f32, size),
            colour,
        );
    }
}
