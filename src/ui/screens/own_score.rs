//! One of the player's own scores, to watch, rename, send or save.

use anyhow::Result;
use glam::vec2;

use super::{
    rows,
    score_rows::{self, Choice},
    summary::LINE_PX,
    wording::{capitalised, dated_board_name, score_text},
};
use crate::{
    files::Score,
    modes,
    scene::{Align, Overlay, clock_text, grouped_digits, palette},
    ui::{
        context::Context,
        menu::{Menu, Panel, RowInput},
        menu_screen::{MenuScreen, Rows},
        screen::{Next, ScreenId},
    },
};

const WIDTH_PX: f32 = 410.0;

pub struct OwnScore(pub Score);

impl OwnScore {
    fn facts(&self, cx: &Context) -> Vec<String> {
        let (score, mode) = (&self.0, capitalised(&self.0.mode));
        let place = cx
            .profile
            .scores
            .find(score)
            .map(|(place, _)| format!("Number {}", place + 1));
        let (place, board) = (
            place.unwrap_or("Outside the top ten".to_owned()),
            dated_board_name(&score.board()),
        );
        let played = format!(
            "{} points in {}",
            grouped_digits(score.score),
            clock_text(score.ticks.into())
        );
        let speed = (score.speed < 100).then(|| format!("{}% speed", score.speed));
        let details = [
            Some(mode),
            score.level.clone(),
            speed,
            Some(score.date.clone()),
        ];
        let details: Vec<String> = details.into_iter().flatten().collect();
        let mut facts = vec![format!("{place} on {board}"), played, details.join(" · ")];
        facts.extend((!score.has_replay()).then(|| "There was no room for its replay".to_owned()));
        facts
    }
}

impl MenuScreen for OwnScore {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Score(self.0.clone())
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let (score, has_replay) = (&self.0, self.0.has_replay());
        let items = [
            has_replay.then(score_rows::watch),
            score_rows::name("Rename", score, cx),
            score_rows::send(score, cx).filter(|_| has_replay),
            has_replay.then(|| score_rows::save(cx)),
            Some(rows::back()),
        ];
        let heading = modes::find(&score.mode).map(|mode| score_text(mode, score.score));
        let above = vec2(WIDTH_PX, self.facts(cx).len() as f32 * LINE_PX + 12.0);
        let items = items.into_iter().flatten().collect();
        Menu::boxed(&heading.unwrap_or_default(), above, items, cx.bounds())
    }

    fn choose(&mut self, choice: Choice, _: RowInput, cx: &mut Context) -> Result<Next> {
        score_rows::choose(choice, cx.replay_of(&self.0)?, cx)
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let room = panel.content();
        let pen = room.centre().with_y(room.min.y + LINE_PX / 2.0);
        overlay.lines(&self.facts(cx), pen, Align::Centre, LINE_PX, palette::TEXT);
    }
}
