//! Each parser that the project wrote, as a function of any bytes. It says whether it took them.

use std::{path::Path, sync::LazyLock};

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    files::{Replay, level, rules, script},
    modes::{MAIN_MODE, MODES, ModeInfo, ROOM_MODES},
    net::{
        self, Entry, FromRoom, FromScores, Join, Presence, RoomCode, Roster, Ticks, ToRoom,
        ToScores,
    },
    sim::{Buttons, Command},
};

pub struct Parser {
    pub name: &'static str,
    pub takes: fn(&[u8]) -> bool,
    /// Good inputs, to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
}

const GRID: &[u8] = b"title\n[1,1,1,1,1],\n[1,2,9,2,1],\n[1,2,1,2,1],\n[1,2,3,2,1],\n[1,1,1,1,1]\n";

pub const PARSERS: [Parser; 4] = [
    Parser {
        name: "message",
        takes: message,
        samples: messages,
    },
    Parser {
        name: "script",
        takes: |bytes| script::parse(bytes).is_ok(),
        samples: || vec![b"# walk\n60 right\n30 up+left+light\n10 idle\n".to_vec()],
    },
    Parser {
        name: "grid",
        takes: grid,
        samples: || vec![GRID.to_vec()],
    },
    Parser {
        name: "replay",
        takes: replay,
        samples: replays,
    },
];

fn message(bytes: &[u8]) -> bool {
    net::decode::<ToRoom>(bytes).is_ok()
        | net::decode::<FromRoom>(bytes).is_ok()
        | net::decode::<ToScores>(bytes).is_ok()
        | net::decode::<FromScores>(bytes).is_ok()
}

fn messages() -> Vec<Vec<u8>> {
    let (name, command) = (|| "Zoë".to_owned(), Command::keys([1, 0], Buttons::LIGHT));
    let mode = || ROOM_MODES[0].name.to_owned();
    let entry = Entry {
        id: 1,
        name: name(),
        score: 9,
        ticks: 9,
        date: name(),
        bot: false,
    };
    vec![
        net::encode(&ToRoom::Join(Join {
            name: name(),
            mode: mode(),
            is_public: true,
            token: Some(7),
        })),
        net::encode(&ToRoom::Input {
            sent_at: 300,
            changes: vec![(310, command); 3],
        }),
        net::encode(&ToScores::Submit {
            name: name(),
            replay: vec![1; 40],
        }),
        net::encode(&FromRoom::Snapshot {
            state: vec![2; 40],
            held: [command; 4],
        }),
        net::encode(&FromRoom::Ticks(Ticks {
            changes: vec![[Some(command), None, None, None]; 3],
            hash: Some(name()),
            echo: None,
        })),
        net::encode(&FromRoom::Roster(Roster {
            code: RoomCode::from_seed(1),
            mode: mode(),
            rules: name(),
            is_public: false,
            is_playing: true,
            names: vec![name(); 4],
            presences: vec![Presence::Ready; 4],
            own_seat: 1,
            token: 7,
        })),
        net::encode(&FromScores::TopV1(vec![entry; 2])),
    ]
}

fn grid(bytes: &[u8]) -> bool {
    fn takes(mode: &ModeInfo, bytes: &[u8]) -> bool {
        level::parse(mode, Path::new("fuzz.txt"), bytes, &|_| None).is_ok()
    }
    static MODE: LazyLock<Option<&ModeInfo>> =
        LazyLock::new(|| MODES.iter().copied().find(|mode| takes(mode, GRID)));
    MODE.is_some_and(|mode| takes(mode, bytes))
}

/// The checksum is put right first, or no changed byte would get past it.
fn replay(bytes: &[u8]) -> bool {
    let body = &bytes[..bytes.len().saturating_sub(8)];
    let sealed = [body, &xxh3_64(body).to_le_bytes()].concat();
    Replay::from_bytes(&sealed).is_ok()
}

fn replays() -> Vec<Vec<u8>> {
    let setup = rules::usual(MAIN_MODE, 1).into_iter();
    let replays = setup.map(Replay::unplayed).map(|mut replay| {
        replay.tracks[0].push(30, Command::keys([1, 0], Buttons::LIGHT));
        replay.to_bytes()
    });
    replays.collect()
}
