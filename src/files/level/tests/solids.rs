//! The ways in which a map with no classes on its tiles says what is solid.

use super::yard::*;

const WALLED: &str = "###### #....# #....# #....# ######";
const NO_CLASS: (&str, &str) = (r#"<tile id="1" type="wall"/>"#, "");

fn over_the_ground(more: &str) -> (&'static str, String) {
    ("<objectgroup", format!("{more}<objectgroup"))
}

#[test]
fn a_layers_class_or_name_a_collision_shape_or_a_property_makes_a_wall() {
    let rim = CELLS.replace(['1', '3'], "0");
    let grouped = format!("<group name='Collisions'>{}</group>", layer("", &rim));
    let layers = [
        "class='Wall'",
        "type='solid'",
        "name='Walls 2'",
        "name='collision_layer'",
    ];
    for more in layers
        .map(|it| layer(it, &rim))
        .into_iter()
        .chain([grouped])
    {
        let (from, to) = over_the_ground(&more);
        let loaded = load(&[NO_CLASS, (from, &to)]);
        assert_eq!(
            (&*walls(&loaded.level), loaded.warnings.len()),
            (WALLED, 0),
            "{more}"
        );
    }
    for tile in [
        "<tile id='1'><objectgroup><object width='16' height='16'/></objectgroup></tile><tile id='0'><objectgroup/></tile>",
        "<tile id='1'><properties><property name='collides' type='bool' value='true'/></properties></tile>",
        "<tile id='1' class='solid'/>",
    ] {
        assert_eq!(walls(&load(&[(NO_CLASS.0, tile)]).level), WALLED, "{tile}");
    }
}

#[test]
fn a_map_with_walls_by_class_means_nothing_by_names_and_one_with_none_gets_a_warning() {
    let shaped = "<tile id='0'><objectgroup><object/></objectgroup></tile></tileset>";
    let named = load(&[("name='ground'", "name='walls'"), ("</tileset>", shaped)]);
    assert_eq!(walls(&named.level), WALLED);

    let open = load(&[NO_CLASS]);
    assert!(!walls(&open.level).contains('#'));
    assert!(matches!(&open.warnings[..], [it] if it.starts_with("yard.tmx: nothing is solid")));
}

#[test]
fn shapes_on_a_solid_layer_cover_the_cells_under_them() {
    let shapes = r#"<objectgroup name="Collision"><object x="0" y="6" width="64" height="2"/>
        <object x="96" y="80"><polygon points="0,0 -34,0 0,-34"/></object></objectgroup>"#;
    let (from, to) = over_the_ground(shapes);
    let level = load(&[NO_CLASS, (from, &to)]).level;
    assert_eq!(walls(&level), "####.. ...... ...... .....# ....##");
}
