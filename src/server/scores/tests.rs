use anyhow::{Result, anyhow};

use super::{verify::Board, *};
use crate::{
    files::{Replay, rules},
    modes::{MODES, Setup},
    play::{Date, Game},
    server::limits::{DAILY_OPEN_DAYS, PLACES},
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
}

#[test]
fn a_challenge_counts_for_its_own_day_for_a_week_and_then_as_any_game() {
    // The day may change between the playing and the sending.
    for (days, rules) in [
        (DAILY_OPEN_DAYS - 1, "daily"),
        (DAILY_OPEN_DAYS + 1, "normal"),
    ] {
        let day = Date::days_ago(days);
        let board = verify(&played(usual(day.seed()), u32::MAX)).unwrap().board;
        let date = (rules == "daily").then(|| day.to_string());
        assert_eq!((board.rules, board.date), (rules, date));
    }
}

#[test]
fn a_twist_counts_only_on_its_own_day_and_a_game_without_it_is_kept_apart() {
    let day = Date::days_ago(1);
    let twisted = day.challenge(MAIN_MODE).unwrap();
    let board = verify(&played(twisted.clone(), u32::MAX)).unwrap().board;
    let boards = Boards::built_in().unwrap();
    assert_eq!(
        board,
        boards
            .find(MAIN_MODE, "daily", day, Tuning::Current)
            .unwrap()
    );
    let plain = verify(&played(usual(day.seed()), u32::MAX)).unwrap().board;
    assert!(plain.date == board.date && plain.version != board.version);

    let closed = Date::days_ago(DAILY_OPEN_DAYS + 1).challenge(MAIN_MODE);
    let seed = Date::days_ago(2).seed();
    for setup in [
        closed.unwrap(),
        Setup {
            seed,
            ..twisted.clone()
        },
    ] {
        assert!(verify(&played(setup, 10)).refusal().contains("its own day"));
    }
    let untwisted = Setup {
        rules: usual(1).rules,
        ..twisted
    };
    assert!(
        verify(&played(untwisted, 10))
            .refusal()
            .contains("not this server's")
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
    let database = Database::open(&folder.path().join("new/boo.sqlite")).unwrap();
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
    let list = |board: &Board, name| database.list(board.clone(), name).unwrap();
    let top = list(&run.board, Some("Equal")).scores;
    assert_eq!(
        (top.len(), top[1].entry.name.as_str(), top[99].entry.score),
        (100, "Equal", 2)
    );
    assert_eq!(database.replay(top[99].entry.id).unwrap(), b"replay");
    assert!(database.replay(1).refusal().contains("no longer kept"));
    assert!(database.replay(999).refusal().contains("no replay 999"));

    for (score, ending) in [(0, "worst"), (1, "best")] {
        (run.score, run.ending) = (score, ending.to_owned());
        database.add(&run, "Last", b"replay").unwrap();
    }
    let own = &list(&run.board, Some(" Last ")).scores[100..];
    assert_eq!(
        (
            own.len(),
            own[0].place,
            own[0].entry.score,
            own[0].has_replay
        ),
        (1, 102, 1, false)
    );

    let retuned = Board {
        version: "next".to_owned(),
        ..run.board.clone()
    };
    let retuned = list(&retuned, None);
    assert_eq!(retuned.scores, []);
    assert_eq!(retuned.other_versions, [run.board.version]);
}

#[test]
fn a_failure_stands_until_a_check_is_passed() {
    let folder = tempfile::tempdir().unwrap();
    let [path, away] = ["boo.sqlite", "away"].map(|name| folder.path().join(name));
    let database = Database::open(&path).unwrap();
    database.probe().unwrap();
    std::fs::rename(&path, &away).unwrap();
    let run = verify(&played(usual(1), u32::MAX)).unwrap();
    assert_eq!(
        database.add(&run, "Ada", b"replay").refusal(),
        "the server's database failed: its file cannot be opened"
    );
    assert!(database.check().is_err());
    std::fs::write(&path, "").unwrap();
    assert!(database.check().is_err());
    std::fs::rename(&away, &path).unwrap();
    assert!(database.probe().is_err());
    database.check().unwrap();
    database.probe().unwrap();
}

#[test]
fn a_database_in_memory_keeps_its_scores_while_it_is_open() {
    let database = Database::open(Path::new(":memory:")).unwrap();
    let run = verify(&played(usual(1), u32::MAX)).unwrap();
    database.add(&run, "Ada", b"replay").unwrap();
    database.check().unwrap();
    assert_eq!(database.replay(1).unwrap(), b"replay");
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
    board.version = database
        .list(board.clone(), None)
        .unwrap()
        .other_versions
        .remove(0);
    database.check().unwrap();
    assert_eq!(database.prune().unwrap(), 0);
    let best = database.list(board, None).unwrap().scores.remove(0).entry;
    assert_eq!(best.name, "Zoë");
    assert_eq!(
        Replay::from_bytes(&database.replay(best.id).unwrap())
            .unwrap()
            .score,
        best.score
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

#[test]
fn a_swarm_that_is_being_verified_has_no_other_thread_to_hand_work_to() {
    let (sender, threads) = std::sync::mpsc::channel();
    super::on_one_core(move || sender.send(rayon::current_num_threads()).unwrap()).unwrap();
    assert_eq!(threads.recv(), Ok(1));
}
