//! A map's own pictures, as a scene shows them.

use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2};
use image::{Rgba, RgbaImage, imageops};

use super::yard::*;
use crate::{
    assets,
    files::{Replay, level::Loaded, rules},
    modes,
    scene::{Art, Moment, Origin, Scene, Sheet, Viewport, picture},
    sim::{Level, LevelArt},
    tests::Refused,
};

/// The colour of the foremost of the map's own pictures at a place in the world.
fn colour_at(level: &Level, place: IVec2, tick: u32) -> Option<[u8; 4]> {
    let mut scene = Scene::new(Art::built_in(), Viewport::usual(), Moment::LATEST_TICK);
    let layers = 0..level.layers.len();
    let shown: Vec<_> = layers
        .flat_map(|nth| scene.tiles(level, nth, Sheet::Room, tick))
        .collect();
    let sheet = picture::decode(&level.art.as_ref()?.sheet).unwrap();
    let own = shown.iter().rev().filter(|it| it.origin != Origin::BuiltIn);
    own.filter_map(|it| it.sprite).find_map(|sprite| {
        let [x, y, width, height] = sprite.place.map(i32::from);
        let [u, v, across, down] = sprite.source.map(i32::from);
        let within = place - ivec2(x, y);
        let is_inside = within
            .as_uvec2()
            .cmplt(ivec2(width, height).as_uvec2())
            .all();
        let texel = ivec2(u, v) + within * ivec2(across, down) / ivec2(width, height);
        is_inside
            .then(|| sheet[texel.as_uvec2().into()].0)
            .filter(|texel| texel[3] >= 128)
    })
}

fn assert_is_the_yard(loaded: Loaded) {
    let places = [
        ivec2(32, 32),
        ivec2(63, 63),
        ivec2(31, 31),
        ivec2(128, 64),
        ivec2(159, 95),
    ];
    let colours = places.map(|place| colour_at(&loaded.level, place, 0));
    assert_eq!(colours, [GRASS, GRASS, BRICK, WATER, WATER].map(Some));
    assert_eq!(loaded.warnings, [""; 0]);
}

#[test]
fn a_sheet_of_any_size_with_margin_and_spacing_or_a_collection_shows_the_same() {
    assert_is_the_yard(load(&[]));
    let bare = [
        (r#" tilecount="3" columns="3""#, ""),
        (r#" width="48" height="16""#, ""),
    ];
    assert_is_the_yard(load(&bare));
    assert_is_the_yard(
        load_with(&map(&[("art/", r"C:\Art\")]), &[("YARD.png", sheet(16))]).unwrap(),
    );
    for side in [7, 70] {
        let sized = map(&bare).replace("\"16\"", &format!("\"{side}\""));
        let sized = sized.replace("\"40\"", &format!("\"{}\"", 5 * side / 2));
        assert_is_the_yard(load_with(&sized, &[("yard.png", sheet(side))]).unwrap());
    }

    let tile = |colour| RgbaImage::from_pixel(16, 16, Rgba(colour));
    let mut spaced = RgbaImage::from_pixel(56, 20, Rgba([255; 4]));
    let mut files = Vec::new();
    for (nth, (name, colour)) in (0..).zip([("a.png", GRASS), ("b.png", BRICK), ("c.png", WATER)]) {
        imageops::replace(&mut spaced, &tile(colour), 1 + 19 * nth, 1);
        files.push((name, png(&tile(colour))));
    }
    let with_gaps = map(&[
        bare[0],
        bare[1],
        ("name=\"yard\"", "margin='1' spacing='3'"),
    ]);
    assert_is_the_yard(load_with(&with_gaps, &[("yard.png", png(&spaced))]).unwrap());
    let collection = r#"<tileset firstgid="1"><tile id="0"><image source="a.png"/></tile>
        <tile id="1" type="wall"><image source="b.png" width="9" height="9"/></tile>
        <tile id="2" x="32" width="16" height="16"><image source="d.png" width="48" height="16"/></tile></tileset>"#;
    files.push(("d.png", sheet(16)));
    assert_is_the_yard(load_with(&map(&[(TILESET, collection)]), &files).unwrap());
}

#[test]
fn a_transparent_colour_is_a_hole_and_a_tile_goes_through_its_frames_in_time() {
    let frames = r#"<tile id="2"><animation><frame tileid="2" duration="100"/>
        <frame tileid="1" duration="400"/></animation></tile></tileset>"#;
    let level = load(&[("<image", "<image trans='#14c828'"), ("</tileset>", frames)]).level;
    assert_eq!(colour_at(&level, ivec2(40, 40), 0), None);
    let colours = [0, 5, 6, 29, 30].map(|tick| colour_at(&level, ivec2(140, 80), tick).unwrap());
    assert_eq!(colours, [WATER, WATER, BRICK, BRICK, WATER]);
}

#[test]
fn a_tall_tile_stands_on_its_cell_and_a_hidden_layer_plays_unseen() {
    let tall = r#"</tileset><tileset firstgid="9"><tileoffset x="2" y="0"/><tile id="0"><image source="tree.png"/></tile></tileset>"#;
    let one_at = |gid| format!("{}{gid}{}", "0,".repeat(19), ",0".repeat(10));
    let more = [
        layer("", &one_at(9)),
        layer("visible='0'", &one_at(2)),
        "<objectgroup".into(),
    ]
    .concat();
    let tree = png(&RgbaImage::from_pixel(16, 32, Rgba(WATER)));
    let files = [("yard.png", sheet(16)), ("tree.png", tree)];
    let level = load_with(
        &map(&[("</tileset>", tall), ("<objectgroup", &more)]),
        &files,
    )
    .unwrap()
    .level;
    let colours = [ivec2(36, 64), ivec2(67, 127), ivec2(35, 100), ivec2(36, 63)]
        .map(|at| colour_at(&level, at, 0));
    assert_eq!(colours, [WATER, WATER, GRASS, GRASS].map(Some));
    assert_eq!(walls(&level), "###### #....# #....# ##...# ######");
}

#[test]
fn a_tile_object_is_scenery_and_what_is_left_out_or_cannot_be_drawn_gets_a_warning() {
    let more = r#"<object id="2" gid="3" x="16" y="32" width="32" height="8"/>
        <object id="3" x="20" y="20" width="8" height="8"/><object id="4" name="Candel" x="20" y="20"/></objectgroup>
        <properties><property name="title" value="Ann’s “Yard” – Łódź 庭"/></properties>"#;
    let Loaded { level, warnings } = load(&[("</objectgroup>", more)]);
    let colours = [ivec2(32, 48), ivec2(95, 63), ivec2(32, 47)].map(|at| colour_at(&level, at, 0));
    assert_eq!(
        (colours, level.objects.len()),
        ([WATER, WATER, GRASS].map(Some), 1)
    );
    let wanted = [
        "font has no '庭', and",
        "object 3 (\"\") at x 48, y 48: it has no class",
        "did you mean `candle`?",
    ];
    assert_eq!(warnings.len(), wanted.len(), "{warnings:?}");
    for (warning, words) in warnings.iter().zip(wanted) {
        assert!(
            warning.starts_with("yard.tmx: ") && warning.contains(words),
            "{warning}"
        );
    }
}

#[test]
fn a_picture_that_is_lost_or_unfit_gets_a_warning_and_the_modes_own_tiles() {
    let mut huge = sheet(16);
    huge[16..24].copy_from_slice(&[0, 0, 0x7f, 0, 0, 0, 0x7f, 0]);
    let mut crc = flate2::Crc::new();
    crc.update(&huge[12..29]);
    huge[29..33].copy_from_slice(&crc.sum().to_be_bytes());
    for (name, bytes, words) in [
        (
            "other.png",
            sheet(16),
            "the picture `yard.png` cannot be found",
        ),
        (
            "yard.png",
            b"\xff\xd8\xff\xe0\0\x10JFIF\0".to_vec(),
            "a picture in JPEG",
        ),
        ("yard.png", sheet(16)[..60].to_vec(), "not a readable PNG"),
        ("yard.png", sheet(4), "is smaller than its tileset says"),
        ("yard.png", huge, "36000000 pixels"),
    ] {
        let Loaded { level, warnings } = load_with(&map(&[]), &[(name, bytes)]).unwrap();
        assert!(
            matches!(&warnings[..], [it] if it.contains(words)),
            "{warnings:?}"
        );
        assert_eq!(
            level,
            Level {
                art: None,
                ..load(&[]).level
            }
        );
    }
}

#[test]
fn a_built_in_sheet_can_be_widened_repainted_or_have_a_class_cleared() {
    let built_in = assets::file("sprites/mansion-tiles.png").unwrap();
    let tsx = str::from_utf8(assets::file("levels/mansion/mansion.tsx").unwrap()).unwrap();
    // Wall 16 and floor 64 begin their rows, so each gains its row's number in a wider sheet.
    let with = |tsx: &str, cells: [&str; 3], sheet: Vec<u8>| {
        let cells: Vec<&str> = CELLS
            .split(',')
            .map(|it| cells[it.parse::<usize>().unwrap() - 1])
            .collect();
        let changes = [
            (TILESET, "<tileset firstgid='1' source='mansion.tsx'/>"),
            (CELLS, &cells.join(",")),
        ];
        let map = map(&changes)
            .replace("\"16\"", "\"32\"")
            .replace("\"40\"", "\"80\"");
        let files = [
            ("mansion.tsx", tsx.as_bytes().to_vec()),
            ("mansion-tiles.png", sheet),
        ];
        load_with(&map, &files).unwrap().level
    };
    let usual = with(tsx, ["65", "17", "65"], built_in.to_vec());
    assert_eq!(usual.art, None);

    let mut wide = RgbaImage::from_pixel(544, 768, Rgba(WATER));
    imageops::replace(&mut wide, &picture::decode(built_in).unwrap(), 0, 0);
    let widened = r#"<tileset name="mansion" tilewidth="32" tileheight="32" tilecount="408" columns="17">
        <image source="mansion-tiles.png"/><tile id="17" type="wall"/></tileset>"#;
    assert_eq!(with(widened, ["69", "18", "69"], png(&wide)), usual);
    wide[(0, 32)] = Rgba(GRASS);
    let repainted = with(widened, ["69", "18", "17"], png(&wide));
    let colours =
        [ivec2(0, 0), ivec2(40, 40), ivec2(140, 80)].map(|at| colour_at(&repainted, at, 0));
    assert_eq!(
        (colours, walls(&repainted)),
        ([Some(GRASS), None, Some(WATER)], walls(&usual))
    );

    let cleared = with(
        &tsx.replace(r#"<tile id="16" type="wall"/>"#, ""),
        ["65", "17", "65"],
        built_in.to_vec(),
    );
    assert!(!walls(&cleared).contains('#'));
    assert_eq!(
        colour_at(&cleared, ivec2(9, 9), 0),
        Some(picture::decode(built_in).unwrap()[(9, 41)].0)
    );
}

#[test]
fn more_pictures_than_fit_are_shrunk() {
    let cells: Vec<String> = (1..=2500).map(|gid| gid.to_string()).collect();
    let map = map(&[
        (CELLS, &cells.join(",")),
        (r#" tilecount="3" columns="3""#, ""),
        (r#" width="48" height="16""#, ""),
    ]);
    let map = map.replace(r#"width="6" height="5""#, r#"width="50" height="50""#);
    let sheet = png(&RgbaImage::from_pixel(800, 800, Rgba(GRASS)));
    let Loaded { level, warnings } = load_with(&map, &[("yard.png", sheet)]).unwrap();
    assert!(
        matches!(&warnings[..], [it] if it.contains("at 75% of their size")),
        "{warnings:?}"
    );
    assert_eq!(colour_at(&level, ivec2(1279, 719), 0), Some(GRASS));
}

#[test]
fn a_replay_carries_the_pictures_and_doctored_ones_are_refused() {
    let through_a_replay = |level: Level| {
        let mut setup = rules::usual(modes::find("mansion").unwrap(), 1).unwrap();
        setup.keep_to(Arc::new(level));
        let bytes = Replay::unplayed(setup).to_bytes();
        Replay::from_bytes(&bytes).map(|replay| (bytes[9], Level::clone(&replay.setup.levels[0])))
    };
    let yard = || load(&[("</objectgroup>", "<object gid='1'/></objectgroup>")]).level;
    assert_eq!(through_a_replay(yard()).unwrap(), (2, yard()));
    assert_eq!(
        through_a_replay(Level {
            art: None,
            ..yard()
        })
        .unwrap()
        .0,
        1
    );

    let doctorings: [fn(&mut LevelArt); 6] = [
        |art| art.sheet.truncate(70),
        |art| art.sheet_size.x += 1,
        |art| art.frames[0].source[2] = 9999,
        |art| art.pictures[1].offset.x = i32::MIN,
        |art| art.tiles.truncate(3),
        |art| art.scenery[0].size = Vec2::NAN,
    ];
    for doctor in doctorings {
        let mut level = yard();
        doctor(Arc::get_mut(level.art.as_mut().unwrap()).unwrap());
        assert!(through_a_replay(level).refusal().contains("damaged"));
    }
}

#[test]
fn the_sample_of_a_replay_with_pictures_still_opens_whole() {
    let replay = Replay::from_bytes(include_bytes!("../../../../tests/samples/v2.replay")).unwrap();
    let colours = [8, 80].map(|px| colour_at(&replay.setup.levels[0], IVec2::splat(px), 0));
    assert_eq!(colours, [BRICK, GRASS].map(Some));
    let mut game = crate::play::Game::start(replay.setup.clone()).unwrap();
    while game.follow(&replay.tracks) {}
    assert_eq!(game.mode().hash(), "74d3a172496f3a73");
}
