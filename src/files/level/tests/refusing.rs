//! Maps that cannot be played, and maps that would bring the `tiled` crate down.

use anyhow::Result;

use super::*;
use crate::{
    tests::Refused,
    {files::level::limits, sim::Random},
};

#[track_caller]
fn assert_says(outcome: Result<Level>, words: &str) {
    let said = outcome.refusal();
    assert!(said.contains(words) && said.len() < 400, "{said}");
}

#[test]
fn an_attribute_that_is_left_out_is_done_without_or_named_with_its_line() {
    let embedded = TILESET
        .replace("<tileset ", "<tileset firstgid=\"1\" ")
        .replace("</tileset>", "<tileoffset x=\"0\" y=\"0\"/></tileset>");
    let outline = "<polygon points=\"0,0 4,4 0,4\"/>";
    let whole = edited(&[(EXTERNAL, &embedded), ("<point/>", outline)]);
    let mut refused = Vec::new();
    for (equals, _) in whole.match_indices("=\"") {
        let start = whole[..equals].rfind(' ').unwrap();
        let end = equals + 3 + whole[equals + 2..].find('"').unwrap();
        let name = &whole[start + 1..equals];
        if let Err(error) = load([&whole[..start], &whole[end..]].concat()) {
            let said = format!("{error:#}");
            assert!(!said.contains("Missing attribute"), "{name}: {said}");
            if said.contains(", line ") && said.contains(&format!("has no `{name}`")) {
                refused.push(name);
            }
        }
    }
    assert_eq!(
        refused.join(" "),
        "width height tilewidth tileheight name firstgid id id id name width height points"
    );
}

#[test]
fn a_mistake_is_named_with_its_line_layer_object_or_cell() {
    let foreign = |class: &str| {
        format!(
            r#"<tileset firstgid="1" name="mine" tilewidth="8" tileheight="8" tilecount="3"><image source="a.png"/><tile id="2" type="{class}"/></tileset>"#
        )
    };
    for (from, to, words) in [
        (
            "orthogonal",
            "isometric",
            "a.tmx, line 2: the map is `isometric`",
        ),
        (
            "\"start\"",
            "\"Dragon\"",
            "layer \"things\", object 7 (\"dragon\") at x 30, y 26",
        ),
        (
            "25.5",
            "NaN",
            "line 12: layer \"things\", object 7: `y` is `NaN`",
        ),
        ("25.5", "-inf", "must be a number from -1000000 to 1000000"),
        ("25.5", "25,5", "write 1.5 with a point"),
        (
            "<point/>",
            "<polygon points=\"0,0 1e39,0 1,1\"/>",
            "object 7: `points` is `1e39`",
        ),
        (
            "<point/>",
            "<polygon points=\"0,0 1,1\"/>",
            "needs 3 corners",
        ),
        ("width=\"3\"", "width=\"-3\"", "`width` is `-3`"),
        ("width=\"3\"", "width=\"2.5\"", "whole number"),
        ("width=\"3\"", "", "no `width`"),
        ("tilewidth=\"20\"", "tilewidth=\"0\"", "`tilewidth` is `0`"),
        (
            "1,0,",
            "1,",
            "line 6: layer \"stones\": 3 x 2 tiles need 6 cells, but it has only 5",
        ),
        ("1,0,", "1,0,0,", "but it has more"),
        ("1,0,", "1,O,", "`O` at column 1, row 1"),
        (
            "1,0,",
            "1,7,",
            "layer \"stones\", column 1, row 1: the tileset `crypt` has no tile 6",
        ),
        (
            CSV,
            "<data encoding=\"base64\">*</data>",
            "not valid base64",
        ),
        (
            CSV,
            "<data encoding=\"base64\" compression=\"gzip\">AAAA</data>",
            "damaged",
        ),
        (CSV, &packed(&CELLS, "lzma"), "no compression `lzma`"),
        (CSV, &CSV.repeat(2), "its tiles twice"),
        (EXTERNAL, "", "no tileset"),
        (
            EXTERNAL,
            &foreign("wal"),
            "column 1, row 0: crypt has no tile of the class `wal`; did you mean `wall`?",
        ),
        (
            "crypt.tsx",
            "lost.tsx",
            "its tileset `lost.tsx` cannot be found",
        ),
        (
            "type=\"start\"",
            "template=\"lost.tx\"",
            "object 7: its template `lost.tx` cannot be found",
        ),
        ("</layer>", "", "line 14: the XML is broken"),
        ("</map>", "", "cut short"),
    ] {
        assert_says(load(edited(&[(from, to)])), words);
    }
    assert_says(load(TILESET), "this is a `tileset`, not a Tiled map");
    assert_says(
        load("{ \"compressionlevel\":-1 }"),
        "this is a `JSON file`, not a Tiled map",
    );
    let broken = TILESET.replace("id=\"2\"", "id=\"two\"");
    assert_says(
        load_with(map(), &[("crypt.tsx", &broken)]),
        "line 4: in `crypt.tsx`, line 4: `id` is `two`",
    );
    #[cfg(not(feature = "zstd"))]
    assert_says(
        load(edited(&[(CSV, &packed(&CELLS, "zstd"))])),
        "cannot read Zstandard",
    );
}

#[test]
fn every_limit_is_refused_by_name() {
    let nested = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    let attributes: String = (0..50_000).map(|n| format!(" a{n}=''")).collect();
    let line = format!(
        "<object type='urn'><polyline points='{}'/></object>",
        "0,0 ".repeat(60_000)
    );
    let huge_tileset = TILESET.replace("tilecount=\"6\"", "firstgid='1' tilecount='999999999'");
    let layer = format!(
        "<layer width='1000' height='500'>{}</layer>",
        packed(&[0; 500_000], "zlib")
    );
    let each =
        |write: fn(u32) -> String| (0..65).map(|nth| write(10 * nth + 1)).collect::<String>();
    let tileset = |gid| format!("<tileset firstgid='{gid}' source='crypt.tsx'/>");
    let tile_object = |gid| format!("<object gid='{gid}'/>");
    let ends = |more: &str| edited(&[("</map>", &format!("{more}</map>"))]);
    for (text, words) in [
        (
            edited(&[("width=\"3\"", "width=\"5001\"")]),
            "5001 x 2 tiles",
        ),
        (
            map()
                .replace("\"3\"", "\"65536\"")
                .replace("\"2\"", "\"65536\""),
            "1048576 in area",
        ),
        (
            edited(&[(CSV, &packed(&vec![0; 1_000_000], "zlib"))]),
            "need 6 cells, but it has more",
        ),
        (ends(&layer.repeat(7)), "3145728 cells"),
        (
            ends(&"<layer width='1' height='1'/>".repeat(6)).replacen(
                "\"3\" height=\"2\"",
                "'1000' height='500'",
                1,
            ),
            "3145728 cells",
        ),
        (ends(&"<objectgroup/>".repeat(63)), "64 layers"),
        (ends(&nested("<group>", "</group>")), "32 steps of nesting"),
        (
            ends(&nested(
                "<properties><property type='class'>",
                "</property></properties>",
            )),
            "nesting",
        ),
        (ends(&"<a/>".repeat(500_000)), "500000 elements"),
        (ends(&format!("<a{attributes}/>")), "40 attributes"),
        (
            edited(&[(EXTERNAL, &each(tileset)), (START, &each(tile_object))]),
            "64 tilesets",
        ),
        (
            edited(&[(EXTERNAL, &huge_tileset)]),
            "100000 tiles in its tilesets",
        ),
        (
            edited(&[(START, &"<object/>".repeat(20_001))]),
            "20000 objects",
        ),
        (edited(&[(START, &line.repeat(2))]), "100000 corners"),
        (
            edited(&[("things", &"x".repeat(10_000)), (START, &START.repeat(300))]),
            "bytes of names and properties",
        ),
        (ends(&" ".repeat(limits::MAX_BYTES)), "16 MiB"),
    ] {
        assert_says(load(text), words);
    }
}

#[test]
fn chunks_cannot_spread_an_infinite_map_past_the_limits() {
    let infinite = |chunks: &str| {
        let data = format!("<data encoding='csv'>{chunks}</data>");
        load(edited(&[
            ("infinite=\"0\"", "infinite=\"1\""),
            (CSV, &data),
        ]))
    };
    let chunk = |x: i32| format!("<chunk x='{x}' y='0' width='1' height='1'>2</chunk>");
    assert_says(infinite(&chunk(i32::MAX)), "`x` is `2147483647`");
    assert_says(infinite(&(chunk(-3000) + &chunk(3000))), "6001 x 2 tiles");
    assert_says(infinite(&chunk(0).repeat(13_000)), "3145728 cells");
    assert_says(
        infinite(&chunk(-4).replace(">2<", "><")),
        "the chunk at column -4, row 0",
    );
}

#[test]
fn templates_cannot_recur_or_multiply() {
    let uses = |count| edited(&[(START, &"<object template='a.tx'/>".repeat(count))]);
    let looped = "<template><object template='a.tx'/></template>";
    assert_says(
        load_with(uses(1), &[("a.tx", looped)]),
        "cannot be made from a template",
    );
    let heavy = format!(
        "<template><object name='{}'/></template>",
        "x".repeat(100_000)
    );
    assert_says(
        load_with(uses(100), &[("a.tx", &heavy)]),
        "copied from templates",
    );

    // A tile's collision shapes can be templates too, but the game never looks into them.
    let shaped = TILESET.replace(
        "<properties>",
        "<objectgroup><object template='a.tx'/></objectgroup><properties>",
    );
    let files = [("crypt.tsx", &*shaped), ("a.tx", looped)];
    assert_eq!(load_with(map(), &files).unwrap(), load(map()).unwrap());
}

#[test]
fn no_mangled_map_panics() {
    let rounds = std::env::var("BOO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let embedded = TILESET.replace("<tileset", "<tileset firstgid=\"1\"");
    let shapes = r#"<object gid="4" x="1" y="2" width="3" height="4" rotation="90"/>
        <object x="1" y="2" rotation="10"><polygon points="0,0 5,0 0,5"/></object>
        <object x="1" y="2" width="3" height="4" rotation="10"><ellipse/></object>"#;
    let chunk =
        r#"<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">2,3</chunk></data>"#;
    let grouped = [
        ("<layer", "<group offsetx=\"20\" offsety=\"0\"><layer"),
        ("</map>", "</group></map>"),
    ];
    let samples = [
        edited(&[
            (EXTERNAL, &embedded),
            (START, shapes),
            grouped[0],
            grouped[1],
        ]),
        edited(&[(CSV, &packed(&CELLS, "zlib")), (START, shapes)]),
        edited(&[
            ("infinite=\"0\"", "infinite=\"1\""),
            (CSV, chunk),
            grouped[0],
            grouped[1],
        ]),
    ];
    let extremes = [
        "",
        "0",
        "-1",
        "1",
        "0.5",
        "17",
        "-20000",
        "-1e6",
        "1e6",
        "1e9",
        "4294967295",
        "nan",
        "é",
    ];
    let (mut random, mut accepted) = (Random::new(6), 0);
    for round in 0..3000 * rounds {
        let mut pick = |count: usize| random.below(count as u32) as usize;
        // Values are every other piece.
        let mut pieces: Vec<&str> = samples[round % samples.len()].split('"').collect();
        for _ in 0..=pick(3) {
            let value = pick(pieces.len() / 2) * 2 + 1;
            pieces[value] = extremes[pick(extremes.len())];
        }
        let mut bytes = pieces.join("\"").into_bytes();
        let [from, to] = [pick(bytes.len()), pick(bytes.len())];
        match pick(6) {
            0 => bytes[to] = pick(256) as u8,
            1 => bytes[to] = bytes[from],
            2 => drop(bytes.drain(from..(from + pick(40)).min(bytes.len()))),
            _ => {}
        }
        accepted += usize::from(load(bytes).is_ok());
    }
    assert!(
        (300 * rounds..2500 * rounds).contains(&accepted),
        "{accepted}"
    );
}
