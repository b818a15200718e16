//! Tiled's JSON, new and old, gives the level that its XML does.

use super::*;
use crate::{files::Kind, tests::Refused};

const MAP: &str = r#"{"type": "map", "width": 3, "height": 2, "tilewidth": 20, "tileheight": 20, "infinite": false,
 "properties": [{"name": "title", "type": "string", "value": "Caf\u00e9 & crypt"}],
 "tilesets": [{"firstgid": 1, "source": "crypt.tsx"}],
 "layers": [
  {"type": "tilelayer", "name": "stones", "width": 3, "height": 2, "visible": true, "opacity": 1,
   "data": [2, 3, 2147483650, 1, 0, 1610612739]},
  {"type": "objectgroup", "name": "things", "objects": [
   {"id": 7, "name": "", "type": "start", "point": true, "x": 30, "y": 25.5}]}]}"#;
const REFERENCE: &str = r#""source": "crypt.tsx""#;
const SHEET: &str = r#""name": "crypt", "tilewidth": 20, "tileheight": 20, "image": "crypt-tiles.png", "imagewidth": 120, "imageheight": 20"#;

#[test]
fn every_way_of_saving_it_gives_the_same_level() {
    let old_tiles = r#""tiles": {"1": {"type": "wall"}, "2": {"type": "wall"}}, "tileproperties": {"1": {"a": 1}}"#;
    let titled = r#"[{"name": "title", "type": "string", "value": "Caf\u00e9 & crypt"}]"#;
    let cells = r#""data": [2, 3, 2147483650, 1, 0, 1610612739]"#;
    let base64 = packed(&CELLS, "zlib")
        .split_whitespace()
        .nth(3)
        .unwrap()
        .to_owned();
    let chunk = format!(r#""chunks": [{{"x": 0, "y": 0, "width": 3, "height": 2, {cells}}}]"#);
    let tileset = format!(
        r#"{{"type": "tileset", {SHEET}, "tiles": [{{"id": 1, "type": "wall"}}, {{"id": 2, "type": "wall"}}]}}"#
    );
    let template = r#"{"type": "template", "object": {"type": "start", "point": true}}"#;
    let files = [("crypt.tsj", &*tileset), ("start.tj", template)];
    for text in [
        MAP.to_owned(),
        format!("\u{feff}{}", MAP.replace('\n', "\r\n")),
        MAP.replace("crypt.tsx", "crypt.tsj"),
        MAP.replace(REFERENCE, &format!("{SHEET}, {old_tiles}")),
        MAP.replace(REFERENCE, &format!("{SHEET}, {old_tiles}"))
            .replace("\"crypt\"", "null"),
        MAP.replace(titled, r#"{"title": "Café & crypt"}"#),
        MAP.replace(
            cells,
            &format!(r#""encoding": "base64", "compression": "zlib", "data": "{base64}""#),
        ),
        MAP.replace(cells, &chunk).replace("false", "true"),
        MAP.replace(
            r#""type": "start", "point": true"#,
            r#""template": "start.tj""#,
        ),
        MAP.replace(
            r#""type": "start""#,
            r#""class": "Start", "properties": null"#,
        ),
        map().replace("crypt.tsx", "crypt.tsj"),
    ] {
        assert_eq!(
            load_with(&text, &files).unwrap(),
            load(map()).unwrap(),
            "{text}"
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_the_limits_are_those_of_xml() {
    let nested = r#"{"type": "group", "layers": ["#.repeat(40) + &"]}".repeat(40);
    for (from, to, words) in [
        (
            "25.5",
            "\"far\"",
            "line 8: layer \"things\", object 7: `y` is `far`",
        ),
        (
            "1, 0, ",
            "1, ",
            "line 5: layer \"stones\": 3 x 2 tiles need 6 cells",
        ),
        ("25.5}]}]}", "25", "line 8: the file is cut short"),
        ("\"x\": 30,", "\"x\": 30", "line 8: the JSON is broken"),
        (
            "\"objects\": [",
            "\"objects\": [4, ",
            "line 7: Tiled writes an object here",
        ),
        ("{", "// Mine\n{", "line 1: JSON cannot have comments"),
        (
            "\"x\": 30,",
            "\"x\": 30, /* px */",
            "line 8: JSON cannot have comments",
        ),
        ("\"width\": 3", "\"width\": 5001", "5001 x 2 tiles"),
        (
            "\"layers\": [",
            &format!("\"layers\": [{nested},"),
            "32 steps of nesting",
        ),
        (
            "\"objects\": [",
            &format!("\"objects\": [{}", "{},".repeat(20_000)),
            "20000 objects",
        ),
        (
            "[2, ",
            &format!("[{}", "2,".repeat(4_000_000)),
            "cells and values",
        ),
    ] {
        let said = load(MAP.replacen(from, to, 1)).refusal();
        assert!(said.contains(words) && said.len() < 300, "{said}");
    }
}

#[test]
fn a_map_that_begins_with_a_comment_is_still_known_for_one() {
    let commented = format!("// Mine\n{MAP}");
    assert_eq!(Kind::of("mine.json", commented.as_bytes()), Kind::Level);
}
