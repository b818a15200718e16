//! Checking levels, and the boards that the game itself has.

use std::collections::BTreeSet;

use anyhow::Result;

use super::*;
use crate::{
    modes::maze::{
        board::{Board, Treat},
        generator,
        grid::Ground,
    },
    sim::Random,
    tests::Refused,
};

fn board(drawing: &str) -> Result<Board> {
    Board::new(Arc::new(level(drawing)))
}

#[test]
fn every_board_is_symmetric_connected_and_without_dead_ends() {
    let seeds = std::env::var("BOO_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let generated = (0..seeds).map(|seed| Arc::new(generator::level(6, &mut Random::new(seed))));
    let built_in = setup("normal", 1).levels;
    assert_eq!(built_in.len(), 5);
    let mut different = BTreeSet::new();
    for level in built_in.into_iter().chain(generated) {
        // A dot that is cut off would be refused.
        let board = Board::new(level).unwrap();
        let grid = &board.grid;
        for cell in grid.cells() {
            let twin = ivec2(grid.size.x - 1 - cell.x, cell.y);
            assert_eq!(grid.at(cell), grid.at(twin));
            assert!(
                !grid.is_path(cell) || grid.exits(cell).count() > 1,
                "{cell}"
            );
        }
        let count = |treat| board.treats.iter().filter(|&&t| t == Some(treat)).count();
        assert_eq!(count(Treat::Pellet), 4);
        assert!((250..400).contains(&count(Treat::Dot)));
        assert!(
            board
                .homes
                .iter()
                .all(|&home| grid.at(home) == Ground::House)
        );
        assert!(board.paths.iter().any(|cell| cell.min_element() == 0));
        let is_spur = |cell: IVec2| {
            let inset = cell.min(grid.size - 1 - cell).min_element();
            inset == 1 && grid.at(cell) == Ground::Hedge
        };
        assert!(grid.cells().any(is_spur), "the edge is one easy lap");
        assert!(different.insert(format!("{grid:?}")));
    }
}

#[test]
fn the_generator_means_by_each_tile_what_the_tileset_does() {
    let level = &setup("normal", 1).levels[0];
    let painted = level.tile_classes.iter().zip(tileset::classes());
    let flowers = painted.filter(|(painted, generated)| *painted != generated);
    assert_eq!(flowers.count() as u32, tileset::FOLIAGES);

    let grid = Board::new(level.clone()).unwrap().grid;
    for cell in grid.cells().filter(|&cell| grid.at(cell) == Ground::Hedge) {
        let joined = tileset::hedge(0, |offset| grid.at(cell + offset) == Ground::Hedge);
        assert_eq!(joined, level.layers[0].tiles[grid.index(cell)], "{cell}");
    }
}

#[test]
fn an_unplayable_board_is_refused_with_its_place() {
    for (drawing, expected) in [
        (
            "##### #M.## ###.# #####",
            "column 3, row 2: this dot is unreachable",
        ),
        (
            "##### #MH.# #####",
            "column 3, row 1: this dot is unreachable",
        ),
        (
            "##### #M.M# #####",
            "column 3, row 1: this is a second start",
        ),
        ("### #.# ###", "column 1, row 1: Mario is walled in"),
        ("#### #M_# ####", "the board has no dots"),
        ("M.. ...", "the board is 3x2 cells"),
    ] {
        let said = board(drawing).refusal();
        assert!(said.starts_with(expected), "{said}");
        assert!(alone(level(drawing), &setup("normal", 1)).start().is_err());
    }
}

#[test]
fn with_no_start_he_begins_low_in_the_middle_and_never_in_a_hollow_hedge() {
    let open = board("####### #.....# #.....# #.....# #.....# #.....# #.....# #######");
    assert_eq!(open.unwrap().start, ivec2(3, 6));
    let hollow = board("####### #.....# #.....# #.....# #.....# ####### ###_### #######").unwrap();
    assert_eq!(hollow.start, ivec2(3, 4));
    assert_eq!(hollow.grid.at(ivec2(3, 6)), Ground::Lawn);
}

#[test]
fn empty_cells_behind_the_door_are_the_house_and_without_one_ghosts_start_far_off() {
    let roomy = board("####### #M....# ###H### #_____# #######").unwrap();
    assert!(
        roomy
            .homes
            .iter()
            .all(|&home| roomy.grid.at(home) == Ground::House)
    );
    assert_eq!(roomy.grid.at(ivec2(1, 3)), Ground::House);
    for drawing in [
        "####### #M....# #######",
        "####### #M....# ####### ##HH### #######",
    ] {
        assert_eq!(board(drawing).unwrap().homes, [ivec2(5, 1); 4]);
    }
}
