//! A maze as a plain grid of integers: typed, exported from a spreadsheet or pasted from source
//! code. The text is cut into runs of words at line ends and brackets, and the runs that are not
//! titles or code are the rows.

use anyhow::{Context, Result, anyhow, bail};
use glam::UVec2;

use crate::{
    files::text,
    sim::{CellProblem, Flip, Level, Tile, TileLayer},
};

const MAX_BYTES: usize = 2 << 20;
const TILE_PX: u32 = 20;
/// Each number that stands for something, and the class of its tile.
const CLASSES: [(u8, &str); 5] = [
    (1, "wall"),
    (2, "dot"),
    (9, "pellet"),
    (6, "house"),
    (3, "start"),
];
const EMPTY: [u8; 2] = [0, 5];
const KEY: &str = "1 wall, 2 dot, 9 pellet, 0 or 5 empty, 6 ghost house, 3 start";
const BLANK: &str = "this cell is blank";
/// Fewer numbers than this side by side are a title or an array's size.
const SHORTEST_ROW: usize = 3;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// Taken for a comment, one of these could silently drop a whole row.
const SPREADSHEET_ERRORS: [&str; 7] = [
    "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
];

/// Whether a file of unknown kind is meant as a grid, though it may have mistakes in it.
pub fn is_grid(bytes: &[u8]) -> bool {
    let Ok(text) = text::decode(bytes, MAX_BYTES) else {
        return false;
    };
    let is_tiled = text.trim_start().starts_with('<') || text.contains("\"tilewidth\"");
    let code = without_comments(&text);
    let runs = runs(&code);
    let rows = runs.iter().filter(|run| run.looks_like_a_row());
    let words_in_rows: usize = rows.map(|run| run.words.len()).sum();
    let words: usize = runs.iter().map(|run| run.words.len()).sum();
    !is_tiled && 2 * words_in_rows > words
}

pub fn parse(name: &str, bytes: &[u8]) -> Result<Level> {
    let text = text::decode(bytes, MAX_BYTES).map_err(|problem| match problem.line {
        Some(line) => anyhow!("line {line}: {}", problem.message),
        None => anyhow!(problem.message),
    })?;
    let code = without_comments(&text);
    let runs = runs(&code);
    let width = usual_width(&runs).with_context(|| {
        format!(
            "there is no grid in it; write a row of numbers a line, with commas or spaces between \
             them: {KEY}"
        )
    })?;
    let is_row = |run: &Run| run.is_row_of(width);
    let first = runs.iter().position(is_row).unwrap_or_default();
    let last = runs.iter().rposition(is_row).unwrap_or_default();

    let whole = runs[first..=last]
        .iter()
        .filter(|run| run.words.len() == width);
    let indent = whole
        .map(|run| run.cells().take_while(|cell| cell.is_empty()).count())
        .min();
    let mut tiles = Vec::new();
    for (row, run) in (1..).zip(&runs[first..=last]) {
        let at = |column: usize| format!("row {row}, column {column} (line {})", run.line);
        for (column, word) in (1..).zip(&run.words) {
            tiles.push(tile(word).map_err(|what| anyhow!("{}: {what:#}; use {KEY}", at(column)))?);
        }
        let length = run.words.len();
        // Blanks at the start, or between tabs, have left no word.
        let mut cells = run.cells().skip(indent.unwrap_or(0));
        if let Some(blank) = cells.position(str::is_empty).filter(|_| length < width) {
            bail!("{}: {BLANK}; use {KEY}", at(blank + 1));
        }
        if length != width {
            let place = at(length.min(width) + 1);
            bail!("{place}: this row has {length} cells, but the others have {width}");
        }
    }
    Ok(Level {
        name: name.to_owned(),
        size: UVec2::new(width as u32, (last + 1 - first) as u32),
        tile_px: TILE_PX,
        layers: vec![TileLayer {
            name: "grid".to_owned(),
            tiles,
            ..TileLayer::default()
        }],
        tile_classes: CLASSES.map(|(_, class)| class.to_owned()).into(),
        ..Level::default()
    })
}

/// A grid's rows and columns count from 1, as a spreadsheet's do.
pub fn counting_from_1(error: anyhow::Error) -> anyhow::Error {
    match error.downcast() {
        Ok(CellProblem { cell, what }) => {
            anyhow!("row {}, column {}: {what}", cell.y + 1, cell.x + 1)
        }
        Err(other) => other,
    }
}

fn tile(word: &str) -> Result<Tile> {
    let is = |wanted: u8| number(word) == Some(wanted.into());
    match CLASSES.iter().position(|&(wanted, _)| is(wanted)) {
        Some(id) => Ok(Tile::new(id as u32, Flip::default())),
        None if EMPTY.into_iter().any(is) => Ok(Tile::NONE),
        None if word.is_empty() => bail!(BLANK),
        None => bail!("{} is not a known number", text::quoted(word)),
    }
}

/// A spreadsheet may write 2 as 2.0.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

struct Run<'a> {
    line: usize,
    text: &'a str,
    words: Vec<&'a str>,
}

impl<'a> Run<'a> {
    /// A blank cell between two others is kept as an empty word.
    fn new(line: usize, text: &'a str) -> Self {
        let is_padding = |c: char| c.is_whitespace() || QUOTES.contains(&c) || c == '|';
        let cells = text.trim_matches(|c| is_padding(c) || c == ',' || c == ';');
        let mut words = Vec::new();
        for cell in cells.split([',', ';']).filter(|_| !cells.is_empty()) {
            let before = words.len();
            words.extend(cell.split(is_padding).filter(|word| !word.is_empty()));
            if words.len() == before {
                words.push("");
            }
        }
        Self { line, text, words }
    }

    /// As a spreadsheet has them, up to the last that is filled.
    fn cells(&self) -> impl Iterator<Item = &'a str> {
        let text = self
            .text
            .trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let separator = [',', ';'].into_iter().find(|&mark| text.contains(mark));
        let cells = text.split(separator.unwrap_or('\t'));
        cells.map(|cell| cell.trim().trim_matches(QUOTES))
    }

    fn numbers(&self) -> usize {
        self.words.iter().filter_map(|word| number(word)).count()
    }

    fn looks_like_a_row(&self) -> bool {
        self.words.len() >= SHORTEST_ROW && 2 * self.numbers() > self.words.len()
    }

    /// A first or last row may have a slip in it, and must not be dropped as a title for that.
    fn is_row_of(&self, width: usize) -> bool {
        let is_all_numbers = self.words.len() > 1 && self.numbers() == self.words.len();
        is_all_numbers || (self.looks_like_a_row() && 2 * self.numbers() > width)
    }
}

/// The length that most rows have, or the first one's in a tie.
fn usual_width(runs: &[Run]) -> Option<usize> {
    let rows = runs.iter().filter(|run| run.looks_like_a_row());
    let lengths = rows.map(|run| run.words.len());
    let mut tally = std::collections::BTreeMap::new();
    for length in lengths.clone() {
        *tally.entry(length).or_insert(0) += 1;
    }
    lengths.rev().max_by_key(|length| tally[length])
}

fn runs(text: &str) -> Vec<Run<'_>> {
    let is_bracket = |c| OPENERS.contains(&c) || CLOSERS.contains(&c);
    // Each stretch between two brackets, with its line and whether the two are a pair.
    let mut stretches = Vec::new();
    let (mut line, mut is_after_opener) = (1, false);
    for piece in text.split_inclusive(is_bracket) {
        let is_enclosed = is_after_opener && piece.ends_with(CLOSERS);
        stretches.push((line, piece.trim_end_matches(is_bracket), is_enclosed));
        is_after_opener = piece.ends_with(OPENERS);
        line += piece.matches('\n').count();
    }
    let enclosed_rows = stretches.iter().filter(|&&(line, text, is_enclosed)| {
        is_enclosed && Run::new(line, text).looks_like_a_row()
    });
    let rows_have_brackets = enclosed_rows.count() > 1;

    let mut runs = Vec::new();
    for (line, text, is_enclosed) in stretches {
        if rows_have_brackets && is_enclosed {
            // A formatter may have wrapped it over several lines.
            runs.push(Run::new(line, text));
        } else {
            let lines = (line..).zip(text.lines());
            let lines = lines.map(|(line, text)| Run::new(line, text));
            // Between bracketed rows there is code, such as `vec!`.
            runs.extend(lines.filter(|run| !rows_have_brackets || run.looks_like_a_row()));
        }
    }
    runs.retain(|run| !run.words.is_empty());
    runs
}

/// Keeps every line end, so that lines keep their numbers.
fn without_comments(text: &str) -> String {
    let mut pieces = text.split("/*");
    let mut code = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (comment, rest) = piece.split_once("*/").unwrap_or(("", piece));
        code.extend(comment.matches('\n').chain([" ", rest]));
    }
    let lines = code.lines().map(|line| {
        let is_error = |rest: &str| SPREADSHEET_ERRORS.iter().any(|it| rest.starts_with(it));
        let is_comment = |&at: &usize| !is_error(&line[at..]);
        let marks = [line.find("//"), line.find('#').filter(is_comment)];
        let end = marks.into_iter().flatten().min();
        &line[..end.unwrap_or(line.len())]
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;
    use crate::tests::Refused;

    const PLAIN: &str = "1,1,1,1,1\n1,3,2,9,1\n1,0,5,6,1\n1,1,1,1,1\n";

    fn rows(shape: impl Fn(&str) -> String) -> String {
        PLAIN.lines().map(shape).collect()
    }

    fn error(text: &str) -> String {
        parse("maze", text.as_bytes()).refusal()
    }

    #[test]
    fn each_number_becomes_its_class() {
        let level = parse("maze", PLAIN.as_bytes()).unwrap();
        assert_eq!(level.size, UVec2::new(5, 4));
        let class = |cell| level.classes_at(cell).next().unwrap_or("-");
        let middle: Vec<&str> = level.cells().skip(5).take(10).map(class).collect();
        assert_eq!(
            middle.join(" "),
            "wall start dot pellet wall wall - - house wall"
        );
    }

    #[test]
    fn every_way_of_writing_it_gives_the_same_board() {
        let bracketed = rows(|row| format!("  [{row}],\n"));
        let texts = [
            PLAIN.replace(',', ";"),
            PLAIN.replace(',', "\t"),
            PLAIN.replace(',', "  "),
            PLAIN.replace(',', ".0, "),
            PLAIN.replace('\n', ",\r\n\r\n"),
            rows(|row| format!("\"{}\"\n", row.replace(',', "\",\""))),
            rows(|row| format!(",{row},,\n,,,,,,,\n")),
            rows(|row| format!("{row} // 1, 2\n")),
            rows(|row| format!("/* row\n7 */ vec![{row}],\n")),
            format!("\u{feff}Level 1 (28 x 36),,,,\n\n{PLAIN}\nMade in 2024"),
            format!("sep=,\nA,B,C,D,E\n{PLAIN}"),
            format!("const MAZE: [[u8; 5]; 4] = [\n{bracketed}];"),
            format!("[{}]", bracketed.replace('\n', "")),
            format!("[\n{}]", bracketed.replace(',', ",\n")),
            format!(
                "int maze[4][5] = {{\n{}}};",
                rows(|row| format!("{{{row}}},\n"))
            ),
            format!("maze = [\n{}]", rows(|row| format!("{row},\n"))),
        ];
        let utf16 = format!("\u{feff}{PLAIN}");
        let utf16 = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(
                parse("a", &bytes).unwrap(),
                parse("a", PLAIN.as_bytes()).unwrap(),
                "{shown}"
            );
            assert!(is_grid(&bytes), "{shown}");
        }
    }

    #[test]
    fn a_mistake_is_named_by_its_row_and_column() {
        for (from, to, expected) in [
            (
                "2,9,",
                "2,",
                "row 2, column 5 (line 3): this row has 4 cells",
            ),
            ("2,9,", "2,2,9,", "row 2, column 6 (line 3): this row has 6"),
            ("5,6", "7,6", "row 3, column 3 (line 4): `7` is not a known"),
            ("5,6", ",6", "row 3, column 3 (line 4): this cell is blank"),
            (
                "1,0,5",
                ",0,5",
                "row 3, column 1 (line 4): this cell is blank",
            ),
            (
                "1,0,5,6,1",
                "1\t\t5\t6\t1",
                "row 3, column 2 (line 4): this cell is blank",
            ),
            (
                "1,0,5,6,1",
                "\t0\t5\t6\t1",
                "row 3, column 1 (line 4): this cell is blank",
            ),
            ("1,1,1,", "#N/A,1,1,", "row 1, column 1 (line 2): `#N/A`"),
            ("1,1,1,", "l,1,1,", "row 1, column 1 (line 2): `l`"),
            ("1,1,1,", "", "row 1, column 3 (line 2): this row has 2"),
        ] {
            let said = error(&format!("Title\n{}", PLAIN.replacen(from, to, 1)));
            assert!(said.starts_with(expected), "{said}");
        }
        assert!(error("").contains("there is no grid"));
    }

    #[test]
    fn other_files_are_not_taken_for_grids() {
        let map = format!("<map><data>\n{PLAIN}</data></map>");
        for other in ["60 right\n30 up\n", "[mario]\nspeed = 3\n", "", &map] {
            assert!(!is_grid(other.as_bytes()), "{other}");
        }
    }

    #[test]
    fn a_mangled_grid_is_refused_or_whole() {
        let mut random = Random::new(1);
        let marks: Vec<char> = "[]{},;\n\"/*#é19 ".chars().collect();
        for _ in 0..3000 {
            let mut mangle = |c| match random.chance(0.08) {
                true => marks[random.below(marks.len() as u32) as usize],
                false => c,
            };
            let text: String = PLAIN.chars().map(&mut mangle).collect();
            if let Ok(level) = parse("maze", text.as_bytes()) {
                assert_eq!(level.layers[0].tiles.len(), level.cells().count());
            }
        }
    }
}
