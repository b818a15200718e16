//! A board as a web page, with no script in it.

use super::Listing;
use crate::{
    files::Board,
    modes::{self, MAIN_MODE, MODES},
    net::Entry,
    scene::{clock_text, grouped_digits},
};

fn escaped(text: &str) -> String {
    let entity = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(entity).collect()
}

fn link(query: &str, label: &str, is_current: bool) -> String {
    let mark = if is_current { " aria-current=page" } else { "" };
    format!(
        "<a href=\"?{}\"{mark}>{}</a>",
        escaped(query),
        escaped(label)
    )
}

fn row((place, entry): (u32, &Entry)) -> String {
    format!(
        "<tr><td>{place}<td><bdi>{}</bdi>{}<td>{}<td>{}<td>{}<td><a href=\"replays/{}\">Replay</a>\n",
        escaped(&entry.name),
        if entry.bot { " <small>bot</small>" } else { "" },
        grouped_digits(entry.score),
        clock_text(entry.ticks.into()),
        escaped(&entry.date),
        entry.id
    )
}

impl Listing {
    pub fn page(&self) -> String {
        let (board, mode) = (
            &self.board,
            modes::find(self.board.mode).unwrap_or(MAIN_MODE),
        );
        let modes = MODES.iter().filter(|other| other.is_solitary());
        let modes: String = modes
            .map(|other| {
                link(
                    &format!("mode={}", other.name),
                    other.name,
                    other.name == mode.name,
                )
            })
            .collect();
        let query = |rules: &str| format!("mode={}&rules={rules}", mode.name);
        let presets = mode
            .presets
            .iter()
            .map(|preset| preset.name)
            .chain([Board::DAILY]);
        let presets: String = presets
            .map(|rules| link(&query(rules), rules, rules == board.rules))
            .collect();

        let mut body =
            format!("<nav aria-label=Mode>{modes}</nav><nav aria-label=Rules>{presets}</nav>");
        if let Some(date) = &board.date {
            body += &format!("<p>The challenge of {}</p>", escaped(date));
        }
        body += &match (1..).zip(&self.scores).map(row).collect::<String>() {
            rows if rows.is_empty() => {
                "<p>No scores yet. The boos are waiting for you!</p>".to_owned()
            }
            rows => format!(
                "<table><thead><tr><th>#<th>Name<th>Score<th>Time<th>Sent<th><tbody>{rows}</table>"
            ),
        };
        for version in &self.other_versions {
            let date = board.date.as_deref().unwrap_or_default();
            let query = format!("{}&date={date}&version={version}", query(board.rules));
            body += &format!(
                "<p>{}</p>",
                link(
                    &query,
                    &format!("This board under other tuning ({version})"),
                    false
                )
            );
        }
        include_str!("page.html").replace("<!-- board -->", &body)
    }
}
