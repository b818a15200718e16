//! What a finished run has earned or missed, a line for each thing.

use super::wording::{capitalised, dated_board_name, margin_text, streak_text};
use crate::{
    files::Scores,
    play::{Date, Ranking, Run, Streak},
    scene::{
        medal::MEDALS,
        palette::{self, Colour},
    },
    ui::wardrobe::{self, Part},
};

pub type Verdict = (String, Colour);

pub fn of(run: &Run, scores: &Scores) -> Vec<Verdict> {
    let lines = [
        medals(run),
        looks(run),
        challenge(run),
        daily(run, scores),
        Some(place(run, scores)),
        Some(match run.unlocked {
            Some(preset) => (
                format!("★ {} is unlocked", capitalised(preset)),
                palette::ACCENT,
            ),
            None => (format!("Seed {}", run.launch.setup.seed), palette::DIM),
        }),
    ];
    lines.into_iter().flatten().collect()
}

pub fn new_looks(run: &Run) -> Vec<(Part, usize)> {
    run.medals.map_or(Vec::new(), |hunt| {
        let won = hunt.held_at(run.game.status().score) - hunt.held;
        wardrobe::unlocked_between(hunt.held_in_all, hunt.held_in_all + won)
    })
}

fn medals(run: &Run) -> Option<Verdict> {
    let (hunt, score) = (run.medals?, run.game.status().score);
    let held = hunt.held_at(score);
    let next = match hunt.scores.0.get(held) {
        Some(needed) => {
            let margin = margin_text(run.launch.setup.mode, needed - score);
            format!("{margin} short of {}", MEDALS[held].to_lowercase())
        }
        None => "Every medal here is yours".to_owned(),
    };
    Some(match held > hunt.held {
        true => (format!("{}! {next}", MEDALS[held - 1]), palette::ACCENT),
        false => (next, palette::TEXT),
    })
}

fn looks(run: &Run) -> Option<Verdict> {
    let what = match new_looks(run)[..] {
        [] => return None,
        [(part, look)] => format!("The {} {} is", part.names()[look], part.noun()),
        ref looks => format!("{} new looks are", looks.len()),
    };
    Some((format!("★ {what} unlocked"), palette::SPIRIT))
}

fn challenge(run: &Run) -> Option<Verdict> {
    let (beat, score) = (run.launch.beat?, run.game.status().score);
    let margin = margin_text(run.launch.setup.mode, beat.abs_diff(score));
    Some(match score.cmp(&beat) {
        std::cmp::Ordering::Greater => (
            format!("You beat the challenge by {margin}"),
            palette::ACCENT,
        ),
        std::cmp::Ordering::Equal => ("A dead heat with the challenge".to_owned(), palette::TEXT),
        std::cmp::Ordering::Less => (format!("{margin} short of the challenge"), palette::TEXT),
    })
}

fn daily(run: &Run, scores: &Scores) -> Option<Verdict> {
    let days = Streak::of(run.launch.setup.mode, scores).days_on(Date::today());
    let streak = (run.launch.daily.is_some() && days > 0).then(|| streak_text(days));
    let facts = [run.twist.map(|twist| twist.title.to_owned()), streak];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    (!facts.is_empty()).then(|| (facts.join(" · "), palette::TEXT))
}

fn place(run: &Run, scores: &Scores) -> Verdict {
    let placed = run.score.as_ref().and_then(|score| scores.find(score));
    let (ranking, colour) = match (&run.ranking, placed) {
        (Ranking::Practice { because, .. }, _) => (format!("Not ranked: {because}"), palette::DIM),
        (Ranking::Ranked(board), Some((place, _))) => (
            format!("Number {} on {}", place + 1, dated_board_name(board)),
            palette::ACCENT,
        ),
        _ if run.game.status().score == 0 => ("Not ranked: no points".to_owned(), palette::DIM),
        (Ranking::Ranked(board), None) => (
            format!("Outside the top ten on {}", dated_board_name(board)),
            palette::DIM,
        ),
    };
    let speed = match run.speed {
        100.. => String::new(),
        speed => format!(" at {speed}% speed"),
    };
    (ranking + &speed, colour)
}
