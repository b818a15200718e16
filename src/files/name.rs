//! Players' names.

use super::Score;
use crate::scene::compose;

/// On one letter. Real writing needs no more, and a taller pile spills into other lines.
const MOST_MARKS: usize = 3;

/// A name as the game and the server keep it: one line of at most [`Score::NAME_LENGTH`]
/// characters, none of them hidden. It is empty if nothing in `typed` can be seen.
pub fn clean_name(typed: &str) -> String {
    let mut name: Vec<char> = Vec::new();
    // A space or a joiner waits for what follows it, since neither may end a name.
    let mut waiting = None;
    let mut marks = 0;
    for character in typed.chars() {
        let kind = Kind::of(character);
        let last = name.last().copied();
        match kind {
            Kind::Hidden => {}
            Kind::Space => waiting = last.and(Some(' ')),
            Kind::Joiner if last.is_some_and(may_be_joined) => {
                waiting = waiting.or(Some(character));
            }
            Kind::Joiner => {}
            Kind::Mark if last.is_none() || waiting == Some(' ') || marks == MOST_MARKS => {}
            Kind::Mark | Kind::Visible => {
                let between = waiting.take();
                let between = between.filter(|&it| it == ' ' || may_be_joined(character));
                if let Some(sum) = last.and_then(|letter| compose(letter, character)) {
                    name.pop();
                    name.push(sum);
                } else if name.len() + usize::from(between.is_some()) < Score::NAME_LENGTH {
                    name.extend(between.into_iter().chain([character]));
                    marks = if kind == Kind::Mark { marks + 1 } else { 0 };
                } else {
                    break;
                }
            }
        }
    }
    name.into_iter().collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Visible,
    /// Combines with the character before it.
    Mark,
    Space,
    Joiner,
    Hidden,
}

impl Kind {
    fn of(character: char) -> Self {
        match character {
            '!'..='~' => Self::Visible,
            '\u{200c}' | '\u{200d}' => Self::Joiner,
            '\u{2028}' | '\u{2029}' => Self::Hidden,
            _ if character.is_control() || is_blank(character) => Self::Hidden,
            _ if character.is_whitespace() => Self::Space,
            // The standard library's tables of Unicode show only in what it escapes: anywhere,
            // what cannot be printed, and at the start of a text, a combining mark too.
            _ if format!("a{character}").escape_debug().count() > 2 => Self::Hidden,
            _ if character.escape_debug().len() > 1 => Self::Mark,
            _ => Self::Visible,
        }
    }
}

/// Fillers, variation selectors and the like, which count as printable and yet show nothing.
fn is_blank(character: char) -> bool {
    matches!(
        character,
        '\u{34f}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{ffa0}'
            | '\u{fffc}'
            | '\u{13441}'..='\u{13442}'
            | '\u{16fe4}'
            | '\u{1d159}'
            | '\u{e0100}'..='\u{e01ef}'
    )
}

/// Joiners spell Persian, the scripts of India and emoji, which all come from Arabic's block on.
/// Between other letters one would only make a name's double.
fn may_be_joined(character: char) -> bool {
    character >= '\u{600}'
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;

    const INVISIBLE: &str = "\0\t\n\r\u{7f}\u{85}\u{ad}\u{34f}\u{61c}\u{115f}\u{1160}\u{17b4}\
        \u{180e}\u{200b}\u{200e}\u{200f}\u{2028}\u{2029}\u{202a}\u{202d}\u{202e}\u{2060}\u{2064}\
        \u{2065}\u{2066}\u{2069}\u{206f}\u{2800}\u{3164}\u{e000}\u{fe0f}\u{feff}\u{ffa0}\u{fff9}\
        \u{ffff}\u{1bca0}\u{1d173}\u{e0001}\u{e0041}\u{e0100}";
    const SPACES: &str = " \u{a0}\u{1680}\u{2003}\u{200a}\u{202f}\u{3000}";
    const MARKS: &str = "\u{301}\u{308}\u{336}\u{489}\u{64e}\u{94d}\u{e49}\u{20dd}";
    const JOINERS: &str = "\u{200c}\u{200d}";

    #[test]
    fn real_names_in_any_script_stay_as_they_are() {
        for name in [
            "Дмитрий",
            "Łódź",
            "Γιώργος",
            "O'Neil \"J\\\"",
            "Nguyễn Văn",
            "山田 太郎",
            "김민준",
            "שָׂרָה",
            "مُحَمَّد",
            "علی\u{200c}رضا",
            "ශ්\u{200d}රී",
            "लक्ष्मी",
            "น้ำผึ้ง",
            "བསྒྲུབས",
            "👩\u{200d}🚀",
        ] {
            assert_eq!(clean_name(name), name);
        }
    }

    #[test]
    fn what_cannot_be_seen_goes_and_alone_is_no_name() {
        for character in INVISIBLE.chars().chain(JOINERS.chars()) {
            assert_eq!(
                clean_name(&format!("A{character}nn")),
                "Ann",
                "{character:?}"
            );
        }
        assert_eq!(
            clean_name(&[MARKS, INVISIBLE, SPACES, JOINERS, MARKS].concat()),
            ""
        );
        assert_eq!(
            clean_name(&format!("{SPACES}Jo{SPACES}Ann{SPACES}")),
            "Jo Ann"
        );
    }

    #[test]
    fn accents_join_their_letters_before_the_name_is_cut_and_do_not_pile_up() {
        assert_eq!(clean_name(&"e\u{301}".repeat(20)), "é".repeat(12));
        assert_eq!(clean_name("Elevenchars X"), "Elevenchars");
        let pile = |marks| format!("x{}y", "\u{336}".repeat(marks));
        assert_eq!(clean_name(&pile(100)), pile(MOST_MARKS));
    }

    #[test]
    fn any_text_gives_a_short_visible_name_that_is_already_clean() {
        let letters = "aeιИ\\-عरक👻";
        let kinds = [letters, letters, INVISIBLE, SPACES, MARKS, JOINERS];
        let kinds = kinds.map(|kind| Vec::from_iter(kind.chars()));
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let length = random.below(40);
            let pick = |_| match kinds.get(random.below(7) as usize) {
                Some(kind) => Some(kind[random.below(kind.len() as u32) as usize]),
                None => char::from_u32(random.below(0x2_0000)),
            };
            let typed: String = (0..length).filter_map(pick).collect();
            let name = clean_name(&typed);
            assert_eq!(clean_name(&name), name, "{typed:?}");
            assert!(name.chars().count() <= Score::NAME_LENGTH, "{typed:?}");
            assert!(!name.contains(|it| INVISIBLE.contains(it)), "{typed:?}");
            assert!(!name.contains("  ") && name.trim() == name, "{typed:?}");
            assert!(!name.ends_with(|it| JOINERS.contains(it)), "{typed:?}");
            let is_visible = |character| Kind::of(character) == Kind::Visible;
            assert_eq!(
                name.starts_with(is_visible),
                typed.contains(is_visible),
                "{typed:?}"
            );
            assert_eq!(name.is_empty(), !typed.contains(is_visible), "{typed:?}");
        }
    }
}
