//! Which keys and pad buttons do what. One set serves every mode, so that a player who moves the
//! direction keys moves them everywhere.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Key;
use crate::modes::{ControlScheme, Steering};

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Up,
    Left,
    Down,
    Right,
    Light,
    Lock,
    #[serde(rename = "action")]
    Act,
    Fire,
    // Where Space jumps, putts or bombs, these three take the place of the four above.
    Jump,
    PlatformLight,
    PlatformFire,
}

impl Action {
    pub fn is_direction(self) -> bool {
        self <= Self::Right
    }

    pub fn is_for_platforms(self) -> bool {
        self >= Self::Jump
    }

    /// Whether one key for both would do two things at once in some game.
    fn clashes_with(self, other: Self) -> bool {
        self != other
            && (self.is_direction()
                || other.is_direction()
                || self.is_for_platforms() == other.is_for_platforms())
    }
}

/// A player's part of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySet {
    /// All of it. This set has the pad's buttons too.
    Whole,
    /// The part for this player, counted from 0, when several share it.
    Share(usize),
}

impl KeySet {
    pub const ALL: [Self; 5] = [
        Self::Whole,
        Self::Share(0),
        Self::Share(1),
        Self::Share(2),
        Self::Share(3),
    ];

    fn is_used_with(self, other: Self) -> bool {
        (self == Self::Whole) == (other == Self::Whole)
    }
}

type Table = BTreeMap<Action, Vec<Key>>;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Bindings {
    keys: Table,
    keys_1: Table,
    keys_2: Table,
    keys_3: Table,
    keys_4: Table,
}

impl Bindings {
    /// An action keeps this many keys, and as many pad buttons.
    const MOST_PER_DEVICE: usize = 2;

    fn table(&self, set: KeySet) -> &Table {
        match set {
            KeySet::Whole => &self.keys,
            KeySet::Share(0) => &self.keys_1,
            KeySet::Share(1) => &self.keys_2,
            KeySet::Share(2) => &self.keys_3,
            KeySet::Share(_) => &self.keys_4,
        }
    }

    fn slot(&mut self, set: KeySet, action: Action) -> &mut Vec<Key> {
        let table = match set {
            KeySet::Whole => &mut self.keys,
            KeySet::Share(0) => &mut self.keys_1,
            KeySet::Share(1) => &mut self.keys_2,
            KeySet::Share(2) => &mut self.keys_3,
            KeySet::Share(_) => &mut self.keys_4,
        };
        table.entry(action).or_default()
    }

    pub fn actions(&self, set: KeySet) -> impl Iterator<Item = Action> {
        self.table(set).keys().copied()
    }

    pub fn keys(&self, set: KeySet, action: Action) -> &[Key] {
        self.table(set).get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn actions_of(&self, set: KeySet, key: Key) -> impl Iterator<Item = Action> {
        self.actions(set)
            .filter(move |&action| self.keys(set, action).contains(&key))
    }

    /// Each key with what it does in a game, which is never one of the actions for platforms.
    pub fn roles(&self, set: KeySet, scheme: ControlScheme) -> impl Iterator<Item = (Key, Action)> {
        let space_acts = scheme.space_acts;
        let swaps = space_acts && set != KeySet::Whole;
        let role = move |key: Key, action: Action| match action {
            // A thumb rolls over the pad's up by accident.
            Action::Up if scheme.steering == Steering::SideView => {
                (!key.is_on_pad()).then_some(Action::Act)
            }
            // On a shared keyboard too, the best key is the action's.
            Action::Light if swaps => Some(Action::Act),
            Action::Act if swaps => Some(Action::Light),
            _ if action.is_direction() || set != KeySet::Whole => Some(action),
            _ if action.is_for_platforms() != space_acts => None,
            Action::Jump => Some(Action::Act),
            Action::PlatformLight => Some(Action::Light),
            Action::PlatformFire => Some(Action::Fire),
            _ => Some(action),
        };
        // Backwards, so that the key made for jumping comes before the keys for up.
        let table = self.table(set).iter().rev();
        table.flat_map(move |(&action, keys)| {
            keys.iter()
                .filter_map(move |&key| Some((key, role(key, action)?)))
        })
    }

    /// Whatever else `key` would do in a game where it is also this action's.
    pub fn rivals(&self, set: KeySet, action: Action, key: Key) -> Vec<(KeySet, Action)> {
        let sets = KeySet::ALL.into_iter();
        sets.filter(|&other| set.is_used_with(other))
            .flat_map(|other| self.actions_of(other, key).map(move |bound| (other, bound)))
            .filter(|&(other, bound)| other != set || action.clashes_with(bound))
            .collect()
    }

    /// The keys of which one must go before `key` can be the action's. None, if there is room.
    pub fn in_the_way(&self, set: KeySet, action: Action, key: Key) -> Vec<Key> {
        let mut keys = self.keys(set, action).to_vec();
        keys.retain(|bound| bound.is_on_pad() == key.is_on_pad());
        if keys.len() < Self::MOST_PER_DEVICE || keys.contains(&key) {
            keys.clear();
        }
        keys
    }

    /// Makes `key` the action's first, and returns the rivals that it was taken from.
    pub fn bind(&mut self, set: KeySet, action: Action, key: Key) -> Vec<(KeySet, Action)> {
        let rivals = self.rivals(set, action, key);
        for &(set, action) in rivals.iter().chain([&(set, action)]) {
            self.slot(set, action).retain(|&bound| bound != key);
        }
        self.slot(set, action).insert(0, key);
        rivals
    }

    /// Binds `new` in the place of `old`, so that the other key keeps its own place in prompts.
    pub fn replace(
        &mut self,
        set: KeySet,
        action: Action,
        old: Key,
        new: Key,
    ) -> Vec<(KeySet, Action)> {
        let rivals = self.bind(set, action, new);
        let keys = self.slot(set, action);
        if let Some(place) = keys.iter().position(|&bound| bound == old) {
            keys[place] = new;
            keys.remove(0);
        }
        rivals
    }

    /// Whether it does anything for any player in any game.
    pub fn is_bound(&self, key: Key) -> bool {
        self.all_actions_of(key).next().is_some()
    }

    pub fn all_actions_of(&self, key: Key) -> impl Iterator<Item = Action> {
        KeySet::ALL
            .into_iter()
            .flat_map(move |set| self.actions_of(set, key))
    }

    /// Takes from an action the keys that have another job.
    pub(super) fn give_way(&mut self, action: Action) {
        let mut keys = self.keys(KeySet::Whole, action).to_vec();
        keys.retain(|&key| self.rivals(KeySet::Whole, action, key).is_empty());
        *self.slot(KeySet::Whole, action) = keys;
    }
}
