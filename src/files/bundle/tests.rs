use std::fs;

use super::*;
use crate::files::disk::Disk;

const MAP: &[u8] = br#"<map><tileset><image source="art\Room.png"/></tileset></map>"#;
const FILES: [(&str, &[u8]); 10] = [
    ("mine/b.tmx", MAP),
    ("mine/a.json", br#"{"layers" : []}"#),
    ("mine/old/a.tmx", MAP),
    ("mine/art/Room.png", b""),
    ("mine/art/boo.png", b""),
    ("mine/art/._mario.png", b""),
    ("mine/fast.toml", b"[mario]\nspeed = 3"),
    ("mine/Cargo.toml", b"[package]"),
    ("mine/prices.csv", b"apples,pears"),
    ("__MACOSX/mine/c.tmx", MAP),
];

fn zip_of(bytes: Vec<u8>) -> Bundle {
    let mut bundle = Bundle::default();
    bundle.hold(Path::new("mine.zip"), Ok(bytes), true);
    bundle
}

#[test]
fn a_folder_and_its_zip_are_sorted_alike_and_what_is_not_the_games_is_passed_over() {
    let top = tempfile::tempdir().unwrap();
    for (name, bytes) in FILES {
        let path = top.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let on_disk = Bundle::of_paths(&[top.path().to_owned()], &Disk::default());
    for bundle in [on_disk, zip_of(zipped(&FILES).unwrap())] {
        let names = |paths: Vec<&Path>| paths.into_iter().map(name_of).collect::<Vec<_>>();
        assert_eq!(names(bundle.all(Kind::Level)), ["a.json", "b.tmx"]);
        assert_eq!(names(bundle.all(Kind::Rules)), ["fast.toml"]);
        assert_eq!(names(bundle.skin()), ["boo.png"]);
        assert!(bundle.failures.is_empty() && bundle.strays().is_empty());
        let map = bundle.all(Kind::Level)[1];
        assert_eq!(bundle.read(map).unwrap(), MAP);
        let found = bundle.folder_of(map).find("art\\room.PNG", map, 9);
        assert!(found.unwrap().0.ends_with("mine/art/Room.png"));
    }
}

#[test]
fn a_maps_picture_takes_nothing_from_a_skin_with_a_sheet_of_its_name() {
    let files: [(&str, &[u8]); 4] = [
        ("a.tmx", MAP),
        ("art/Room.png", b""),
        ("my/skin/room.png", b""),
        ("my/skin/boo.png", b""),
    ];
    let bundle = zip_of(zipped(&files).unwrap());
    let skin = ["boo", "room"].map(|name| format!("mine.zip/my/skin/{name}.png"));
    assert_eq!(bundle.skin(), skin.each_ref().map(Path::new));
}

#[test]
fn a_zip_that_is_damaged_or_past_a_limit_is_told_of() {
    let whole = zipped(&FILES).unwrap();
    let mut flipped = whole.clone();
    flipped[50] ^= 1;
    let names: Vec<String> = (0..=MAX_FILES).map(|nth| format!("{nth}.png")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &[][..])).collect();
    // The size that the directory gives its first file.
    let mut boastful = whole.clone();
    let directory = whole.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    boastful[directory + 27] = 0x70;
    for (bytes, words) in [
        (
            whole[..200].to_vec(),
            "mine.zip: the zip is damaged or cut short",
        ),
        (flipped, "b.tmx: the zip is damaged"),
        (
            boastful,
            "b.tmx and the rest were left out, past the limit of 10000 files and 100 MiB",
        ),
        (
            zipped(&many).unwrap(),
            "10000.png and the rest were left out",
        ),
    ] {
        let said: Vec<String> = zip_of(bytes)
            .failures
            .iter()
            .map(|it| format!("{it:#}"))
            .collect();
        assert!(matches!(&said[..], [it] if it.contains(words)), "{said:?}");
    }
}
