//! A mode's controls, as data: how keys, pads, the mouse and fingers become its commands.

#[derive(Clone, Copy, Debug)]
pub struct ControlScheme {
    /// Each control that it uses and a word or two for what that does, the most important first.
    pub labels: &'static [(Control, &'static str)],
    pub steering: Steering,
    pub pointing: Pointing,
    /// The controls that get a button on a touch screen.
    pub touch_buttons: &'static [Control],
    /// Space and the pad's south button are `ACTION`, and the light moves to other keys.
    pub space_acts: bool,
    /// The players take turns, so every one of them gets the same command.
    pub takes_turns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Move,
    LeftAndRight,
    Down,
    Light,
    Aim,
    Action,
    Fire,
    Drag,
}

/// What the direction keys and the left stick give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    AnyWay,
    FourWays,
    /// Left, right and down. The keys for up are `ACTION`.
    SideView,
    LeftAndRight,
}

/// What the mouse does, and a finger that is on no button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointing {
    Unused,
    /// A finger on the left moves, and one on the right shines and aims.
    Sticks,
    /// A swipe holds a direction until the next.
    Swipe,
    /// While a pointer drags, `FIRE` is held, `aim` is the way that the shot would go, and
    /// `movement[0]` is its power from 0 to 127.
    Slingshot,
}

impl ControlScheme {
    /// The usual one: move one way and shine another.
    pub const TWIN_STICK: Self = Self {
        labels: &[
            (Control::Move, "Move"),
            (Control::Light, "Shine"),
            (Control::Aim, "Aim"),
        ],
        steering: Steering::AnyWay,
        pointing: Pointing::Sticks,
        touch_buttons: &[],
        space_acts: false,
        takes_turns: false,
    };

    pub fn uses(&self, control: Control) -> bool {
        self.labels.iter().any(|&(used, _)| used == control)
    }
}
