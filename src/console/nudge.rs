//! A hint in four steps: who wins, where to look, which heap or row, the move.

use super::Desk;
use super::report::Body;
use super::shelf::Bookmark;
use crate::games::fault::Fault;
use crate::games::search::Search;
use crate::games::value::{Advice, Value};
use crate::games::wording::listed;

pub const LAST_STEP: u8 = 4;

#[derive(Clone)]
pub struct Nudge {
    place: Option<Bookmark>,
    pub step: u8,
    pub advice: Advice,
    pub text: String,
}

impl Desk {
    pub(super) fn nudge(&mut self, search: &mut Search) -> Result<Body, Fault> {
        let (game, place) = (self.shelf.unfinished()?.game(), self.shelf.bookmark());
        let (step, advice) = match self.nudge.take().filter(|earlier| earlier.place == place) {
            Some(earlier) => (LAST_STEP.min(earlier.step + 1), earlier.advice),
            None => (1, game.advise(search)),
        };
        let heaps = advice.mv.takes().iter().map(|take| take.heap() + 1);
        let text = match (step, advice.value, advice.mv.cell()) {
            (1, Value::Win, _) => "The side to move can win.".to_owned(),
            (1, Value::Draw, _) => "The side to move can draw, but not force a win.".to_owned(),
            (1, Value::Loss, _) => "The side to move loses against best play.".to_owned(),
            (1, Value::Unknown, _) => "The value is unknown: nothing was proved in time.".to_owned(),
            (2, Value::Loss, _) => "No move helps, so make the game last and wait for a mistake.".to_owned(),
            (2, _, _) => game.clue(search),
            (3, _, Some(cell)) => format!("Look at row {}.", cell.y),
            (3, _, None) => {
                format!("Change heap{} {}.", if heaps.len() > 1 { "s" } else { "" }, listed(heaps, "and"))
            }
            _ => format!("Play `{}`.", advice.mv),
        };
        Ok(Body::Nudged(self.nudge.insert(Nudge { place, step, advice, text }).clone()))
    }
}
