//! Each parser that the project wrote, as a function of any bytes. It says whether it took them.

use std::{path::Path, sync::LazyLock};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    assets,
    files::{
        Bundle, Held, Kind, Replay,
        bundle::zipped,
        level::{self, Loaded},
        rules, script,
    },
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
const YARD_TMX: &str = r#"<map width="4" height="3" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="a.png" trans="ff00ff"/>
<tile id="1" type="wall"><animation><frame tileid="2" duration="90"/></animation></tile></tileset>
<layer width="4" height="3"><data encoding="csv">2,2,2,2,1,1,1,3,1,1,1,1</data></layer>
<objectgroup><object type="start" x="12" y="16"/><object gid="3" x="9" y="9" width="5" height="7" rotation="90"/>
<object type="wall" x="24" y="16"><polygon points="0,0 9,0 0,9"/></object></objectgroup></map>"#;
const YARD_TMJ: &str = r#"{"width":3,"height":2,"tilewidth":8,"tileheight":8,
"properties":[{"name":"title","type":"list","value":[{"value":"Yard"}]}],
"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"tiles":[{"id":0,"image":"a.png","x":1,"y":2,"width":8,"height":9}]}],
"layers":[{"type":"group","layers":[{"type":"tilelayer","width":3,"height":2,"data":[1,0,1,1,1,1]}]},
{"type":"objectgroup","objects":[{"type":"start","point":true,"x":12,"y":8}]}]}"#;

pub const PARSERS: [Parser; 7] = [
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
    Parser {
        name: "map",
        takes: map,
        samples: || vec![YARD_TMX.into(), YARD_TMJ.into()],
    },
    Parser {
        name: "pictures",
        takes: replay,
        samples: replays_with_pictures,
    },
    Parser {
        name: "zip",
        takes: zip,
        samples: || Vec::from_iter(zipped(&[("maps/yard.tmx", YARD_TMX.as_bytes())]).ok()),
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
        level::parse(mode, Path::new("fuzz.txt"), bytes, &Held::default()).is_ok()
    }
    static MODE: LazyLock<Option<&ModeInfo>> =
        LazyLock::new(|| MODES.iter().copied().find(|mode| takes(mode, GRID)));
    MODE.is_some_and(|mode| takes(mode, bytes))
}

fn yard(bytes: &[u8]) -> Result<(&'static ModeInfo, Loaded)> {
    let mut folder = Held::default();
    let png = assets::file("sprites/icon.png").unwrap_or_default();
    folder.insert(Path::new("a.png"), png.to_vec());
    level::identify(Path::new("yard.tmx"), bytes, &folder, MAIN_MODE)
}

fn map(bytes: &[u8]) -> bool {
    yard(bytes).is_ok()
}

fn replays_with_pictures() -> Vec<Vec<u8>> {
    let replay = yard(YARD_TMX.as_bytes()).and_then(|(mode, loaded)| {
        let mut setup = rules::usual(mode, 1)?;
        setup.keep_to(loaded.level.into());
        Ok(Replay::unplayed(setup).to_bytes())
    });
    Vec::from_iter(replay.ok())
}

fn zip(bytes: &[u8]) -> bool {
    let mut bundle = Bundle::default();
    bundle.hold(Path::new("a.zip"), Ok(bytes.to_vec()), true);
    bundle.failures.is_empty() && !bundle.all(Kind::Level).is_empty()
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
