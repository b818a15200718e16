//! The options' rows of keys and buttons, and the wait for a new one.

use anyhow::Result;
use glam::vec2;

use crate::{
    audio::Chime,
    files::{Action, Key, KeySet},
    ui::{
        Device,
        context::Context,
        menu::{Menu, RowInput, Value},
        menu_screen::{MenuScreen, Row, Rows, link, row},
        profile::Profile,
        screen::{Event, Next, ScreenId},
    },
};

/// Each tab's name, its keys, and whether it has the actions for platforms.
pub const TABS: [(&str, KeySet, bool); 6] = [
    ("Main", KeySet::Whole, false),
    ("Jump", KeySet::Whole, true),
    ("P1", KeySet::Share(0), false),
    ("P2", KeySet::Share(1), false),
    ("P3", KeySet::Share(2), false),
    ("P4", KeySet::Share(3), false),
];

/// Those of one of the [`TABS`], under a row of them all that is `choice`.
pub fn rows<Choice>(page: usize, choice: Choice, profile: &Profile) -> Vec<Row<Choice>> {
    let (_, set, is_for_platforms) = TABS[page];
    let names = TABS.map(|(name, ..)| name.to_owned()).to_vec();
    let tabs = row("", choice)
        .showing(Value::Tabs {
            names,
            chosen: page,
        })
        .hinting(match set {
            KeySet::Share(_) => "For when several share the keyboard",
            _ if is_for_platforms => "For the games where you jump, putt or bomb",
            _ => "For a player with the whole keyboard, or a pad",
        });
    let actions = profile.settings.keys.actions(set);
    let actions = actions.filter(|action| action.is_for_platforms() == is_for_platforms);
    [tabs]
        .into_iter()
        .chain(actions.map(|action| binding_row(set, action, profile)))
        .collect()
}

fn binding_row<Choice>(set: KeySet, action: Action, profile: &Profile) -> Row<Choice> {
    let bindings = &profile.settings.keys;
    let keys = bindings.keys(set, action);
    let clash = keys
        .iter()
        .find_map(|&key| Some((key, *bindings.rivals(set, action, key).first()?)));
    let labels = profile.labels_of(keys, set == KeySet::Whole && profile.device == Device::Pad);
    let (mark, hint) = match clash {
        Some((key, (other_set, other))) => (
            " (conflict)",
            format!(
                "{} is also {}",
                profile.label(key),
                action_name(other_set, other)
            ),
        ),
        None if labels.is_empty() => (
            " (not bound)",
            "Choose it, then press a key or button".to_owned(),
        ),
        None => ("", "Choose it, then press a key or button".to_owned()),
    };
    let label = format!("{}{mark}", short_name(action));
    link(&label, Next::Push(ScreenId::Rebinding(set, action)))
        .showing(Value::Keys(labels))
        .hinting(&hint)
}

fn action_name(set: KeySet, action: Action) -> String {
    match set {
        KeySet::Whole => short_name(action).to_owned(),
        KeySet::Share(player) => format!("P{}'s {}", player + 1, short_name(action)),
    }
}

fn short_name(action: Action) -> &'static str {
    match action {
        Action::Up => "Up",
        Action::Left => "Left",
        Action::Down => "Down",
        Action::Right => "Right",
        Action::Light | Action::PlatformLight => "Shine",
        Action::Act => "Action",
        Action::Fire | Action::PlatformFire => "Fire",
        Action::Jump => "Jump, putt, bomb",
        Action::Lock => "Keep facing",
    }
}

pub struct Rebinding {
    set: KeySet,
    action: Action,
    /// The key that was pressed, while the player chooses which one it replaces.
    new_key: Option<Key>,
}

pub struct Replace(Key);

impl Rebinding {
    pub fn new(set: KeySet, action: Action) -> Self {
        Self {
            set,
            action,
            new_key: None,
        }
    }

    fn tell_of_losers(&self, losers: Vec<(KeySet, Action)>, key: Key, profile: &mut Profile) {
        for (set, loser) in losers {
            let (from, to) = (action_name(set, loser), action_name(self.set, self.action));
            let label = profile.label(key);
            profile
                .notices
                .info(format!("{label} was {from}, and is now {to}"));
        }
    }
}

impl MenuScreen for Rebinding {
    type Choice = Replace;

    fn id(&self) -> ScreenId {
        ScreenId::Rebinding(self.set, self.action)
    }

    fn menu(&self, cx: &Context) -> Rows<Replace> {
        let (profile, name) = (&cx.profile, action_name(self.set, self.action));
        let mut hint = profile
            .by_device(
                "Press the new key. Esc cancels",
                "Press the new button. Start cancels",
                "Press the new key or button",
            )
            .to_owned();
        let mut items = Vec::new();
        if let Some(new_key) = self.new_key {
            hint = format!("Which does {} take the place of?", profile.label(new_key));
            let old_keys = profile
                .settings
                .keys
                .in_the_way(self.set, self.action, new_key);
            let replace = |old| row(&format!("Replace {}", profile.label(old)), Replace(old));
            items.extend(old_keys.into_iter().map(replace));
        }
        items.push(link("Cancel", Next::Pop));
        let items = items.into_iter().map(|item| item.hinting(&hint)).collect();
        Menu::boxed(&name, vec2(360.0, 0.0), items, cx.bounds())
    }

    fn choose(&mut self, Replace(old): Replace, _: RowInput, cx: &mut Context) -> Result<Next> {
        if let Some(new) = self.new_key {
            let losers = cx
                .profile
                .settings
                .keys
                .replace(self.set, self.action, old, new);
            self.tell_of_losers(losers, new, &mut cx.profile);
        }
        Ok(Next::Pop)
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Next>> {
        let (set, action, keys) = (self.set, self.action, &mut cx.profile.settings.keys);
        let can_be_bound =
            |key: Key| !key.is_reserved() && (set == KeySet::Whole || !key.is_on_pad());
        let key = match *event {
            Event::Key(key, _) if self.new_key.is_none() && can_be_bound(key) => key,
            _ => return Ok(None),
        };
        if !keys.in_the_way(set, action, key).is_empty() {
            self.new_key = Some(key);
            cx.audio.chime(Chime::Select);
            return Ok(Some(Next::Redraw));
        }
        let losers = keys.bind(set, action, key);
        self.tell_of_losers(losers, key, &mut cx.profile);
        cx.audio.chime(Chime::Back);
        Ok(Some(Next::Pop))
    }
}
