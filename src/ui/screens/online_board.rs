//! One of the server's leaderboards, and whatever is on its way from there.

use anyhow::{Result, bail};

use crate::{
    files::{Board, Replay, Score, clean_name},
    net::{Address, FromScores, Standing, ToScores},
    play::online::{ScoresRequest, score_of},
    ui::screen::Next,
};

const SHOWN: usize = 10;

pub struct OnlineRow {
    /// From 1.
    pub place: u64,
    pub score: Score,
    pub is_bot: bool,
    /// It is under the name that the board was fetched for.
    pub is_own: bool,
    /// A server drops the replays of low places and of old daily boards.
    pub has_replay: bool,
    /// Its number on the server.
    id: i64,
}

pub struct OnlineBoard {
    board: Board,
    server: Address,
    own_name: String,
    /// For the board, or for one of its replays.
    pub request: Option<ScoresRequest>,
    rows: Option<Vec<OnlineRow>>,
    /// The rows are an earlier tuning's, since today's has none yet.
    pub is_old: bool,
}

impl OnlineBoard {
    pub fn fetch_for(board: Board, server: Address, name: &str) -> Result<Self> {
        let own_name = clean_name(name);
        let question = ToScores::Listing {
            mode: board.mode.clone(),
            rules: board.rules.clone(),
            date: (board.rules == Board::DAILY).then(|| board.date.clone()),
            name: Some(own_name.clone()),
        };
        Ok(Self {
            request: Some(ScoresRequest::send(&server, &question)?),
            board,
            server,
            own_name,
            rows: None,
            is_old: false,
        })
    }

    /// The top ten and then, if it is lower, the player's best. Or a line on why they are not there.
    pub fn rows(&self) -> Result<&[OnlineRow], &'static str> {
        match (&self.rows, &self.request) {
            (Some(rows), _) => Ok(rows),
            (None, Some(_)) => Err("Asking the server..."),
            (None, None) => Err("The server has not given this board"),
        }
    }

    /// Of one of [`Self::rows`].
    pub fn fetch_replay(&mut self, index: usize) -> Result<()> {
        if let Some(row) = self.rows.as_ref().and_then(|rows| rows.get(index)) {
            let question = ToScores::Replay(row.id);
            self.request = Some(ScoresRequest::send(&self.server, &question)?);
        }
        Ok(())
    }

    pub fn poll(&mut self) -> Result<Next> {
        let Some(answer) = self.request.as_mut().and_then(ScoresRequest::poll) else {
            return Ok(Next::Stay);
        };
        self.request = None;
        match answer? {
            FromScores::Replay(bytes) => Ok(Next::Watch(Box::new(Replay::from_bytes(&bytes)?))),
            FromScores::Listing {
                standings,
                is_current,
            } => {
                self.is_old = !is_current;
                let rows = self.rows_of(&standings);
                self.rows = Some(rows);
                Ok(Next::Redraw)
            }
            _ => bail!("the server answered another question"),
        }
    }

    fn rows_of(&self, standings: &[Standing]) -> Vec<OnlineRow> {
        let is_own = |standing: &Standing| standing.entry.name == self.own_name;
        let own_best = standings.iter().position(is_own);
        let lower = own_best.filter(|&index| index >= SHOWN);
        let shown = standings.iter().take(SHOWN);
        let shown = shown.chain(lower.map(|index| &standings[index]));
        let row = |standing: &Standing| OnlineRow {
            place: standing.place,
            score: score_of(&standing.entry, &self.board, &self.server),
            is_bot: standing.entry.bot,
            is_own: is_own(standing),
            has_replay: standing.has_replay,
            id: standing.entry.id,
        };
        shown.map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{modes::MAIN_MODE, net::Entry, play::board};

    #[test]
    fn the_rows_are_the_top_ten_and_then_the_players_best_if_it_is_lower() {
        let standing = |place| Standing {
            place,
            has_replay: true,
            entry: Entry {
                id: 0,
                name: match place {
                    3 | 11 => "High",
                    12 | 14 => "Low",
                    250 => "Far",
                    _ => "Other",
                }
                .to_owned(),
                score: 0,
                ticks: 0,
                date: String::new(),
                bot: false,
            },
        };
        let standings: Vec<Standing> = (1..=100).chain([250]).map(standing).collect();
        for (name, count, own_places) in [
            ("High", 10, &[3][..]),
            ("Low", 11, &[12]),
            ("Far", 11, &[250]),
            ("Nobody", 10, &[]),
        ] {
            let online = OnlineBoard {
                board: board(MAIN_MODE, "normal", 1),
                server: Address::parse("localhost").unwrap().0,
                own_name: name.to_owned(),
                request: None,
                rows: None,
                is_old: false,
            };
            let rows = online.rows_of(&standings);
            let own = rows.iter().filter(|row| row.is_own).map(|row| row.place);
            assert_eq!(
                (rows.len(), &own.collect::<Vec<_>>()[..]),
                (count, own_places)
            );
        }
    }
}
