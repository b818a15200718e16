//! Which characters the font has, and in which cells.

use std::sync::LazyLock;

use crate::assets;

/// These take the cells of Latin-1 signs, which are on the extra sheet instead.
const SYMBOLS: [(char, u32); 5] = [('←', 164), ('↑', 166), ('→', 168), ('↓', 175), ('★', 172)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Main(usize),
    Extra(usize),
}

impl Cell {
    /// The box that stands for a character that the font lacks.
    pub const UNKNOWN: Self = Self::Main(95);

    pub fn of(character: char) -> Option<Self> {
        let symbol = SYMBOLS.iter().find(|(symbol, _)| *symbol == character);
        let code = symbol.map_or(u32::from(character), |&(_, code)| code);
        let is_replaced = symbol.is_none() && SYMBOLS.iter().any(|&(_, taken)| taken == code);
        match code {
            32..=126 => Some(Self::Main(code as usize - 32)),
            160..=255 if !is_replaced => Some(Self::Main(code as usize - 64)),
            _ => LISTS.extra.binary_search(&character).ok().map(Self::Extra),
        }
    }
}

/// `tools/art` writes them with the sheets, a line each.
struct Lists {
    /// In the order of their cells, which is also that of their codes.
    extra: Vec<char>,
    /// In threes: a letter, a combining mark, and the letter that they make.
    sums: Vec<char>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let text = str::from_utf8(assets::file("sprites/font.txt").unwrap_or_default());
    let mut lines = text.unwrap_or_default().lines();
    let mut line = || lines.next().unwrap_or_default().chars().collect();
    Lists {
        extra: line(),
        sums: line(),
    }
});

/// A combining accent or a joiner, which has no place of its own in a line.
fn is_attached(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}')
}

/// If not, it is drawn as a box.
pub fn can_draw(character: char) -> bool {
    is_attached(character) || Cell::of(character).is_some()
}

/// The font's one character for a letter and the combining mark after it, as `é` is for `e` and
/// U+0301.
pub fn compose(letter: char, mark: char) -> Option<char> {
    let sums = is_attached(mark).then(|| LISTS.sums.chunks_exact(3));
    Some(sums?.find(|sum| sum[..2] == [letter, mark])?[2])
}

/// What to draw for a text. A letter goes without a mark that the font has not got on it.
pub fn cells(text: &str) -> impl Iterator<Item = Cell> {
    let mut characters = text.chars().peekable();
    std::iter::from_fn(move || {
        let mut letter = characters.find(|&character| !is_attached(character))?;
        while let Some(mark) = characters.next_if(|&character| is_attached(character)) {
            letter = compose(letter, mark).unwrap_or(letter);
        }
        Some(Cell::of(letter).unwrap_or(Cell::UNKNOWN))
    })
}
