//! Where a server and a room are, as people type and paste it.

use std::fmt::{self, Display};

use anyhow::{Result, bail, ensure};
use http::Uri;
use serde::{Deserialize, Serialize};

use super::RELEASE;
use crate::{
    modes::{self, ModeInfo},
    sim::Random,
};

/// A server: its host, its port, and the folder that a proxy keeps it in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    is_secure: bool,
    /// With no slash at its end.
    place: String,
}

impl Address {
    pub const LONGEST: usize = 200;

    /// Takes a link to the page as well, and gives the room that it names.
    pub fn parse(typed: &str) -> Result<(Self, Option<RoomCode>)> {
        const EXAMPLE: &str = "write it as http://HOST:PORT or https://HOST";
        let typed = typed.trim();
        if typed.len() > Self::LONGEST {
            bail!("an address has at most {} characters", Self::LONGEST);
        }
        let page = typed.split(['?', '#']).next().unwrap_or_default();
        let is_allowed =
            |letter: char| letter.is_ascii_alphanumeric() || "-._~%:/[]".contains(letter);
        if let Some(stray) = page.chars().find(|&letter| !is_allowed(letter)) {
            bail!("an address cannot hold {stray:?}; {EXAMPLE}");
        }
        let scheme = if page.contains("://") { "" } else { "http://" };
        let uri = Uri::try_from(format!("{scheme}{page}")).unwrap_or_default();
        let Some(authority) = uri.authority().filter(|it| !it.host().is_empty()) else {
            bail!("the address has no host; {EXAMPLE}");
        };
        let scheme = uri.scheme_str().unwrap_or_default();
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => bail!("a server does not speak {scheme:?}; {EXAMPLE}"),
        };
        let after_host = authority.as_str().strip_prefix(authority.host());
        if let Some(port) = after_host.and_then(|rest| rest.strip_prefix(':')) {
            ensure!(uri.port().is_some(), "{port:?} is no port; {EXAMPLE}");
        }
        let folder = uri.path().trim_end_matches("/index.html");
        let place = format!("{authority}{}", folder.trim_end_matches('/'));
        let room = parameter(typed, "room").map(RoomCode::parse).transpose()?;
        Ok((Self { is_secure, place }, room))
    }

    /// What the room in a link plays, should it have to be opened.
    pub fn mode_in_link(typed: &str) -> Result<Option<&'static ModeInfo>> {
        let mode = parameter(typed, "room").and(parameter(typed, "mode"));
        mode.map(modes::find_for_room).transpose()
    }

    pub fn link_to(&self, room: &RoomCode, mode: &ModeInfo) -> String {
        format!("{self}/?{}", room.query(mode))
    }

    /// The code is in the URL, so that a proxy can route by it.
    pub fn room_socket(&self, code: &RoomCode) -> String {
        format!("{}&room={code}", self.socket("room"))
    }

    pub fn scores_socket(&self) -> String {
        self.socket("scores")
    }

    fn socket(&self, route: &str) -> String {
        let scheme = if self.is_secure { "wss" } else { "ws" };
        format!("{scheme}://{}/ws/{route}?release={RELEASE}", self.place)
    }
}

/// A link collects parameters on its way, and they need not be well formed.
fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let (_, query) = link.split('#').next()?.split_once('?')?;
    let mut pairs = query.split('&');
    pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

impl Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let scheme = if self.is_secure { "https" } else { "http" };
        write!(out, "{scheme}://{}", self.place)
    }
}

/// In capitals.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(try_from = "String")]
pub struct RoomCode(String);

impl RoomCode {
    pub const LONGEST: usize = 16;

    pub fn parse(typed: &str) -> Result<Self> {
        let code = typed.trim();
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        ensure!(
            (1..=Self::LONGEST).contains(&code.len()) && code.chars().all(is_allowed),
            "a room's code is 1 to {} letters, digits or dashes",
            Self::LONGEST
        );
        Ok(Self(code.to_ascii_uppercase()))
    }

    /// The part of a link that follows the `?`.
    pub fn query(&self, mode: &ModeInfo) -> String {
        format!("room={self}&mode={}", mode.name)
    }

    /// Five letters that spell no word, and that nobody mistakes for digits.
    pub fn from_seed(seed: u64) -> Self {
        const LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
        let mut random = Random::new(seed);
        let letter = |_| char::from(LETTERS[random.below(LETTERS.len() as u32) as usize]);
        Self((0..5).map(letter).collect())
    }
}

impl TryFrom<String> for RoomCode {
    type Error = anyhow::Error;

    fn try_from(typed: String) -> Result<Self> {
        Self::parse(&typed)
    }
}

impl Display for RoomCode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
