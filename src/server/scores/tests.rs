use anyhow::{Result, anyhow};

use super::{verify::Board, *};
use crate::{
    files::{Replay, rules},
    modes::{MODES, Setup},
    play::{Date, Game},
    server::limits::PLACES,
    sim::{Buttons, Command},
    tests::Refused,
};

/// Standing still, which soon ends most games.
fn played(setup: Setup, most_ticks: u32) -> Replay {
    let mut game = Game::start(setup).unwrap();
    while !game.is_over() && game.status().ticks < most_ticks {
        game.step(&vec![Command::default(); game.setup().players]);
    }
    game.replay()
}

fn usual(seed: u64) -> Setup {
    rules::preset(MAIN_MODE, "normal", seed).unwrap()
}

fn verify(replay: &Replay) -> Result<verify::VerifiedRun> {
    Boards::built_in()
        .unwrap()
        .verify(&replay.to_bytes(), || Ok(()))
}

#[test]
fn the_score_is_the_servers_own_whatever_the_replay_claims() {
    let honest = played(usual(1), u32::MAX);
    let run = verify(&Replay {
        score: 1_000_000,
        ..honest.clone()
    })
    .unwrap();
    assert_eq!(
        (run.score, run.board.rules, run.board.date),
        (honest.score, "normal", None)
    );
}

#[test]
fn every_mode_for_one_has_a_board_and_a_daily_board() {
    for mode in MODES.iter().filter(|mode| mode.is_solitary()) {
        let mut game = Game::start(Date::days_ago(1).challenge(mode).unwrap()).unwrap();
        let mut random = crate::sim::Random::new(1);
        while !game.is_over() {
            assert!(game.status().ticks < 200_000, "{} has no end", mode.name);
            let command = Command::keys(
                [1, 0],
                Buttons::NONE.with(Buttons::ACTION, random.chance(0.3)),
            );
            (0..20).for_each(|_| game.step(&[command]));
        }
        let run = verify(&game.replay()).unwrap();
        assert_eq!(run.score, game.status().score);
        assert_eq!((run.board.mode, run.board.rules), (mode.name, "daily"));
        assert_eq!(run.board.date, Some(Date::days_ago(1).to_string()));
    }
    assert_eq!(
        verify(&played(usual(Date::days_ago(5).seed()), u32::MAX))
            .unwrap()
            .board
            .rules,
        "normal"
    );
}

#[test]
fn a_game_that_is_not_the_built_in_one_is_refused_by_name() {
    let easier = rules::preset(MAIN_MODE, "easy", 1).unwrap();
    let mansion = rules::preset(modes::find("mansion").unwrap(), "dusk", 1).unwrap();
    for (setup, words) in [
        (
            Setup {
                rules: easier.rules,
                ..usual(1)
            },
            "rules or levels are not this server's",
        ),
        (
            Setup {
                rules_name: Setup::CUSTOM_RULES.to_owned(),
                ..usual(1)
            },
            "custom rules",
        ),
        (
            Setup {
                rules_name: "other".to_owned(),
                ..usual(1)
            },
            "boards only for",
        ),
        (
            Setup {
                boos: 5,
                ..usual(1)
            },
            "extra boos",
        ),
        (
            Setup {
                players: 2,
                ..mansion.clone()
            },
            "several players",
        ),
        (
            Setup {
                first_level: None,
                ..mansion.clone()
            },
            "a single level",
        ),
        (
            Setup {
                first_level: Some(1),
                ..mansion.clone()
            },
            "rules or levels are not this server's",
        ),
        (
            Setup {
                first_level: Some(9),
                ..mansion
            },
            "no level number 9",
        ),
        (usual(1), "before its game has ended"),
    ] {
        let error = verify(&played(setup, 10)).refusal();
        assert!(error.contains(words), "{error}");
    }
    let mut endless = played(usual(1), 10);
    endless.tracks[0].push(500_000, Command::default());
    assert!(verify(&endless).refusal().contains("the limit is 432000"));
    let out_of_time = Boards::built_in()
        .unwrap()
        .verify(&played(usual(1), u32::MAX).to_bytes(), || {
            Err(anyhow!("late"))
        });
    assert_eq!(out_of_time.refusal(), "late");
}

#[test]
fn a_board_ranks_keeps_each_game_once_and_is_apart_from_other_versions() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(&folder.path().join("new/boo.sqlite")).unwrap();
    let mut run = verify(&played(usual(1), u32::MAX)).unwrap();
    for score in 0..=u64::from(PLACES) {
        (run.score, run.ending) = (score, score.to_string());
        assert_eq!(
            database.add(&run, "'); DROP--", b"replay").unwrap().place,
            1
        );
    }
    let again = database.add(&run, "Thief", b"replay").unwrap();
    assert_eq!((again.place, again.name.as_str()), (1, "'); DROP--"));
    run.ending.push('!');
    assert_eq!(database.add(&run, "Equal", b"replay").unwrap().place, 2);
    assert!(
        database
            .add(&run, " \n", b"replay")
            .refusal()
            .contains("name")
    );
    let top = database.top(&run.board).unwrap();
    assert_eq!(
        (top.len(), top[1].name.as_str(), top[99].score),
        (100, "Equal", 2)
    );
    assert_eq!(database.replay(top[99].id).unwrap(), b"replay");
    assert!(database.replay(1).is_err());

    let retuned = Board {
        version: "next".to_owned(),
        ..run.board.clone()
    };
    assert_eq!(database.top(&retuned).unwrap(), []);
    assert_eq!(
        database.other_versions(&retuned).unwrap(),
        [run.board.version]
    );
}

#[test]
fn the_first_databases_open_whole_and_a_newer_or_foreign_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boo.sqlite");
    std::fs::write(
        &path,
        include_bytes!("../../../tests/samples/server-v1.sqlite"),
    )
    .unwrap();
    let database = Database::open(&path).unwrap();
    let mut board = Board {
        mode: "survival",
        rules: "normal",
        date: None,
        version: String::new(),
    };
    board.version = database.other_versions(&board).unwrap().remove(0);
    let top = database.top(&board).unwrap();
    assert_eq!(top[0].name, "Zoë");
    assert_eq!(
        Replay::from_bytes(&database.replay(top[0].id).unwrap())
            .unwrap()
            .score,
        top[0].score
    );
    drop(database);

    for (change, words) in [
        ("user_version = 2", "newer Boo"),
        ("application_id = 7", "not a Boo server's"),
    ] {
        rusqlite::Connection::open(&path)
            .unwrap()
            .execute_batch(&format!("PRAGMA {change}"))
            .unwrap();
        let before = std::fs::read(&path).unwrap();
        assert!(Database::open(&path).refusal().contains(words));
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
