//! On Windows a virus scanner or an indexer opens each new file for a moment, and meanwhile nobody
//! else can read, replace or remove it.

use std::{io, time::Duration};

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
const HELD: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
/// Half a second in all, since the first of those can also be for good.
const WAITS_MS: [u64; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];

pub fn while_held<T>(action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(HELD, std::thread::sleep, action)
}

fn retry<T>(
    passing: &[i32],
    mut sleep: impl FnMut(Duration),
    mut action: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for wait_ms in WAITS_MS {
        match action() {
            Err(error)
                if error
                    .raw_os_error()
                    .is_some_and(|code| passing.contains(&code)) =>
            {
                sleep(Duration::from_millis(wait_ms));
            }
            outcome => return outcome,
        }
    }
    action()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it succeeds, and after how long, when its first tries fail with these codes.
    fn outcome(codes: &[i32]) -> (bool, u128) {
        let (mut codes, mut waited) = (codes.iter(), Duration::ZERO);
        let fail = |&code| Err(io::Error::from_raw_os_error(code));
        let action = || codes.next().map_or(Ok(()), fail);
        let is_done = retry(&[5, 32], |wait| waited += wait, action).is_ok();
        (is_done, waited.as_millis())
    }

    #[test]
    fn a_held_file_is_waited_for_but_not_for_long_and_no_other_error_is() {
        assert_eq!(outcome(&[32, 5, 32]), (true, 7));
        assert_eq!(outcome(&[5; 100]), (false, 511));
        assert_eq!(outcome(&[2]), (false, 0));
    }
}
