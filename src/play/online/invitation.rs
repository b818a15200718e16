//! What a link, a menu or `boo join` asks for.

use crate::{
    modes::ModeInfo,
    net::{Address, RoomCode},
};

#[derive(Clone, Debug)]
pub struct Invitation {
    pub server: Address,
    pub room: Wanted,
    /// For the room, if it is new.
    pub mode: &'static ModeInfo,
    /// In place of the one in the settings.
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    AnyPublic,
    NewPrivate,
    /// It is opened if nobody is in it.
    Room(RoomCode),
}

impl Wanted {
    pub fn code(&self) -> Option<&RoomCode> {
        match self {
            Self::Room(code) => Some(code),
            Self::AnyPublic | Self::NewPrivate => None,
        }
    }
}
