//! Players' names.

use super::Score;

/// A name as the scores keep it: one line of at most [`Score::NAME_LENGTH`] characters.
pub fn clean_name(typed: &str) -> String {
    let printable = typed.trim().chars().filter(|letter| !letter.is_control());
    let name: String = printable.take(Score::NAME_LENGTH).collect();
    name.trim_end().to_owned()
}
