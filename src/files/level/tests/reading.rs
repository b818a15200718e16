//! What a map means.

use glam::{IVec2, UVec2, Vec2};

use super::*;
use crate::{
    sim::{Flip, Object, Shape, Tile},
    tests::Refused,
};

const FOREIGN: &str = r#"<tileset firstgid="101" name="mine" tilewidth="40" tileheight="10" tilecount="4" columns="4">
 <image source="mine.png"/><tile id="0" class="URN"/><tile id="2" type=" Wall "/><tile id="3" type="bat"/>
</tileset>"#;

fn ids(level: &Level) -> Vec<Option<u32>> {
    level.layers[0].tiles.iter().map(|tile| tile.id()).collect()
}

fn object(xml: &str) -> Object {
    let has_class = xml.contains("name=");
    let xml = xml.replacen(
        "<object",
        ["<object type='urn'", "<object"][usize::from(has_class)],
        1,
    );
    load(edited(&[(START, &xml)])).unwrap().objects.remove(0)
}

fn bounds(object: &Object) -> [[f32; 2]; 2] {
    [object.centre.into(), object.size.into()]
}

#[test]
fn a_map_gives_its_tiles_flips_objects_and_properties() {
    let level = load(map()).unwrap();
    assert_eq!(
        (level.size, level.title()),
        (UVec2::new(3, 2), "Café & crypt")
    );
    assert_eq!(
        ids(&level),
        [Some(1), Some(2), Some(1), Some(0), None, Some(2)]
    );
    let flips = [2, 5].map(|index| level.layers[0].tiles[index].flip());
    let flips = flips.map(
        |Flip {
             across,
             down,
             diagonal,
         }| [across, down, diagonal],
    );
    assert_eq!(flips, [[true, false, false], [false, true, true]]);
    assert!(level.classes_at(IVec2::X).eq(["wall"]));
    let start = &level.objects[0];
    assert_eq!(
        (start.id, &*start.layer, &*start.class),
        (7, "things", "start")
    );
    assert_eq!(
        (&start.shape, bounds(start)),
        (&Shape::Point, [[30.0, 25.5], [0.0; 2]])
    );
}

#[test]
fn every_way_of_saving_a_map_gives_the_same_level() {
    let embedded = TILESET.replace("<tileset", "<tileset firstgid=\"1\"");
    let from_the_picture = r#"<tileset firstgid="1" name="x" tilewidth="20" tileheight="20" tilecount="6"><image source="C:\art\Crypt-Tiles.PNG"/></tileset>"#;
    let chunk = r#"<data encoding="csv"><chunk x="0" y="0" width="4" height="2">2,3,2147483650,0,1,0,1610612739,0</chunk></data>"#;
    let extras = r##"<!-- <layer> --><editorsettings><export target="."/></editorsettings>
        <imagelayer name="sketch"><image source="a.png"/></imagelayer>
        <group><properties><property name="Ignore" type="bool" value="true"/></properties>
         <objectgroup><object type="dragon"/></objectgroup></group>
        <objectgroup color="#ff0000"><object id="9" x="1" y="1"><text>A note</text></object></objectgroup></map>"##;
    let mut texts = vec![
        edited(&[(EXTERNAL, &embedded)]),
        edited(&[(EXTERNAL, from_the_picture)]),
        edited(&[("crypt.tsx", r"D:\Users\Zoë\my maps\crypt.tsx")]),
        edited(&[(
            " <layer",
            r#"<tileset firstgid="99" source="lost.tsx"/><layer"#,
        )]),
        edited(&[("infinite=\"0\"", "infinite=\"1\""), (CSV, chunk)]),
        edited(&[("crypt.tsx", "CRYPT.TSX")]),
        edited(&[(
            CSV,
            &format!(
                "<data>{}</data>",
                CELLS.map(|gid| format!("<tile gid='{gid}'/>")).concat()
            ),
        )]),
        edited(&[(
            EXTERNAL,
            &embedded.replace(" tilecount=\"6\" columns=\"6\"", ""),
        )]),
        edited(&[(
            "</map>",
            &format!(
                "{}</map>",
                "<tileset firstgid='50' tilecount='999999999'><tile/></tileset>".repeat(99)
            ),
        )]),
        edited(&[("type=\"start\"", "class=\" Start\"")]),
        edited(&[
            ("<map ", "<MAP "),
            ("</map>", "</Map>"),
            ("csv", "CSV"),
            ("tilewidth", "TileWidth"),
        ]),
        edited(&[
            ("width=\"3\"", "width=\" 3.0 \""),
            ("x=\"30\"", "x='3e1'"),
            ("\"title\"", "\"TITLE\""),
        ]),
        edited(&[("2,3,", " 2 , 3,\n\n"), ("1610612739", "1610612739,")]),
        edited(&[("\n2,", "\n268435458,")]),
        edited(&[(
            "name=\"stones\"",
            "name=\"stones\" visible=\"0\" opacity=\"0.5\"",
        )]),
        edited(&[("name=\"things\"", "name=\"things\" visible=\"0\"")]),
        edited(&[("</map>", extras)]),
        edited(&[
            ("tilewidth=\"20\"", "tilewidth=\"40\""),
            ("x=\"30\"", "x=\"60\""),
        ]),
        map().replace('\n', "\r\n\r\n"),
        format!("\u{feff}\n {}", map()),
    ];
    let compressions = ["", "gzip", "zlib"].into_iter();
    let compressions = compressions.chain(cfg!(feature = "zstd").then_some("zstd"));
    texts.extend(compressions.map(|name| edited(&[(CSV, &packed(&CELLS, name))])));
    let expected = Some(load(map()).unwrap());
    for text in texts {
        assert_eq!(load(&text).ok(), expected, "{text}");
    }

    let marked = format!("\u{feff}{}", edited(&[("UTF-8", "UTF-16")]));
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            load(marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>()).ok(),
            expected
        );
    }
    assert_eq!(
        load(
            map()
                .chars()
                .map(|letter| letter as u8)
                .collect::<Vec<u8>>()
        )
        .ok(),
        expected
    );
}

#[test]
fn a_foreign_tile_becomes_the_first_built_in_tile_of_its_class() {
    let level = load(edited(&[
        (" <layer", &format!("{FOREIGN}<layer")),
        ("2,3,2147483650", "101,102,2147483751"),
        (START, r#"<object gid="104" x="0" y="40"/>"#),
    ]));
    let level = level.unwrap();
    assert_eq!(ids(&level)[..4], [Some(3), None, Some(1), Some(0)]);
    assert!(level.layers[0].tiles[2].flip().across);
    let bat = &level.objects[0];
    assert_eq!((&*bat.class, bat.tile), ("bat", Tile::NONE));
    assert_eq!(bounds(bat), [[20.0, 35.0], [40.0, 10.0]]);

    let reclassed = TILESET.replace(r#"id="2" type="wall""#, r#"id="2" type="urn""#);
    let level = load_with(map(), &[("crypt.tsx", &reclassed)]).unwrap();
    assert_eq!(ids(&level)[..2], [Some(1), Some(3)]);
}

#[test]
fn a_list_becomes_lines_and_a_projects_classes_fill_in_what_a_map_leaves_out() {
    let project = r#"{"propertyTypes": [{"name": "Start", "type": "class", "members": [
        {"name": "Lives", "type": "int", "value": 3}, {"name": "hat", "value": "red"}, {"name": "motto", "value": ""}]},
        {"name": "sky", "type": "enum", "values": ["dusk"]}]}"#;
    let own = r#"<properties><property name="hat" value="blue"/><property name="says" type="list">
        <item value="one"/><item type="int" value="2"/><item>three</item></property></properties>"#;
    let level = load_with(
        edited(&[("<point/>", own)]),
        &[("../mine.tiled-project", project)],
    );
    let properties = level.unwrap().objects.remove(0).properties.0;
    let pairs: Vec<String> = properties
        .iter()
        .map(|(name, text)| format!("{name}={text}"))
        .collect();
    assert_eq!(pairs, ["hat=blue", "lives=3", "says=one\n2\nthree"]);
}

#[test]
fn groups_hand_down_their_offsets_and_properties() {
    let groups = r#"<group offsetx="12" offsety="-3"><properties><property name="depth" value="2"/></properties><group offsetx="8"><layer"#;
    let level = load(edited(&[
        ("<layer", groups),
        ("</map>", "</group></group></map>"),
    ]))
    .unwrap();
    assert_eq!(ids(&level), [None, Some(1), Some(2), None, Some(0), None]);
    assert_eq!(level.layers[0].properties.text("depth"), Some("2"));
    assert_eq!(level.objects[0].centre, Vec2::new(50.0, 22.5));
}

#[test]
fn an_infinite_map_moves_to_the_origin() {
    let chunks = r#"<data encoding="csv">
        <chunk x="-16" y="-2" width="16" height="1">0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,3</chunk>
        <chunk x="0" y="-1" width="2" height="1">1,0</chunk></data>"#;
    let changes = [
        ("infinite=\"0\"", "infinite=\"1\""),
        (CSV, chunks),
        (r#"x="30" y="25.5""#, r#"x="-10" y="5""#),
    ];
    let level = load(edited(&changes)).unwrap();
    assert_eq!(level.size, UVec2::new(3, 3));
    assert_eq!(
        ids(&level)[..6],
        [Some(1), Some(2), None, None, None, Some(0)]
    );
    assert_eq!(level.objects[0].centre, Vec2::new(30.0, 45.0));
    let said = load(edited(&changes).replace("start", "dragon")).refusal();
    assert!(
        said.contains("x 30, y 45") && said.contains("column -2, row -2"),
        "{said}"
    );
}

#[test]
fn objects_turn_about_their_anchors() {
    let frame = r#"x="100" y="50" width="40" height="10""#;
    let upright = object(&format!(r#"<object {frame} rotation="-270"/>"#));
    assert_eq!(upright.shape, Shape::Rectangle);
    assert_eq!(bounds(&upright), [[95.0, 70.0], [10.0, 40.0]]);

    let Shape::Polygon(corners) = object(&format!(r#"<object {frame} rotation="30"/>"#)).shape
    else {
        panic!("a slanted rectangle is a polygon");
    };
    assert!(corners[1].abs_diff_eq(Vec2::new(134.641, 70.0), 0.001));
    assert!(corners[3].abs_diff_eq(Vec2::new(95.0, 58.660), 0.001));

    let line =
        object(r#"<object x="5" y="5" rotation="180"><polyline points="0,0  10,2.5"/></object>"#);
    assert_eq!(
        line.shape,
        Shape::Polyline(vec![Vec2::splat(5.0), Vec2::new(-5.0, 2.5)])
    );

    let circle = object(r#"<object width="20" height="20" rotation="45"><ellipse/></object>"#);
    assert_eq!(
        (&circle.shape, circle.size),
        (&Shape::Ellipse, Vec2::splat(20.0))
    );
    assert!(circle.centre.abs_diff_eq(Vec2::new(0.0, 14.142), 0.001));

    let oval = object(&format!(
        r#"<object {frame} rotation="45"><ellipse/></object>"#
    ));
    assert!(
        matches!(oval.shape, Shape::Polygon(_)) && oval.size.abs_diff_eq(Vec2::splat(29.155), 0.3)
    );
    let capsule = object(&format!("<object {frame}><capsule/></object>"));
    assert!(capsule.centre.abs_diff_eq(Vec2::new(120.0, 55.0), 0.001));
    assert!(capsule.size.abs_diff_eq(Vec2::new(40.0, 10.0), 0.1));
}

#[test]
fn a_tile_object_has_its_tiles_class_properties_and_alignment() {
    let xml = r#"<object name="Granny" gid="4" x="20" y="40" width="20" height="20"/>"#;
    let urn = object(xml);
    assert_eq!(
        (&*urn.class, urn.properties.text("coins")),
        ("urn", Some("3"))
    );
    assert_eq!((urn.tile.id(), urn.centre), (Some(3), Vec2::splat(30.0)));

    let tipped = object(&xml.replace(
        "/>",
        r#" rotation="90"><properties><property name="coins" type="float" value="8.0"/></properties></object>"#,
    ));
    assert_eq!(
        (tipped.centre, tipped.properties.text("coins")),
        (Vec2::new(30.0, 50.0), Some("8"))
    );
    assert_eq!(
        tipped.tile.flip(),
        Flip {
            across: true,
            down: false,
            diagonal: true
        }
    );

    for (alignment, centre) in [
        ("center", [20.0, 40.0]),
        ("topright", [10.0, 50.0]),
        ("bottom", [20.0, 30.0]),
    ] {
        let aligned = TILESET.replace(
            "columns",
            &format!("objectalignment=\"{alignment}\" columns"),
        );
        let level = load_with(edited(&[(START, xml)]), &[("crypt.tsx", &aligned)]).unwrap();
        assert_eq!(bounds(&level.objects[0])[0], centre, "{alignment}");
    }
    assert_eq!(object(r#"<object name="Start"/>"#).class, "start");
}

#[test]
fn a_template_fills_in_what_its_object_leaves_out() {
    let template = r#"<template><tileset firstgid="1" source="../crypt.tsx"/>
        <object type="chest" gid="4" width="20" height="30"><properties>
         <property name="key" value="red"/><property name="tint" type="color" value=""/>
         <property name="words">one&#10;two</property></properties></object></template>"#;
    let uses = r#"<object template="parts/chest.tx" x="0" y="30"/>
        <object template="parts/chest.tx" class="trap" x="20" y="30">
         <properties><property name="KEY" value="blue"/></properties></object>"#;
    let files = [
        ("parts/chest.tx", template),
        ("parts/../crypt.tsx", TILESET),
    ];
    let level = load_with(edited(&[(START, uses)]), &files).unwrap();
    let facts = |index: usize| {
        let Object {
            class, properties, ..
        } = &level.objects[index];
        [
            class,
            &properties.0["key"],
            &properties.0["coins"],
            &properties.0["words"],
        ]
    };
    assert_eq!(facts(0), ["chest", "red", "3", "one\ntwo"]);
    assert_eq!(facts(1), ["trap", "blue", "3", "one\ntwo"]);
    assert_eq!(bounds(&level.objects[1]), [[30.0, 15.0], [20.0, 30.0]]);
}

#[test]
fn long_and_wide_maps_load() {
    for (width, height) in [(2500, 48), (4096, 256), (5000, 100)] {
        let text = edited(&[(CSV, &packed(&vec![2; width * height], "zlib"))]);
        let size = format!(r#"width="{width}" height="{height}""#);
        let level = load(text.replace(r#"width="3" height="2""#, &size)).unwrap();
        assert!(level.classes_at(level.size.as_ivec2() - 1).eq(["wall"]));
    }
}
