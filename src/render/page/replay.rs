//! The page that steps through a game.

use super::drawing::Drawing;
use super::graph;
use crate::games::value::{Side, Value};
use crate::games::wording::count;
use crate::history::Winner;
use crate::history::pages::{Frame, JudgedMove, Replay};
use crate::render::style::printable;
use askama::Template;

#[derive(Template)]
#[template(path = "replay.html")]
pub struct ReplayPage<'a> {
    game: &'a Replay,
    graph: Drawing,
}

impl ReplayPage<'_> {
    pub fn of(game: &Replay) -> ReplayPage<'_> {
        let fortunes: Vec<Value> = game.frames.iter().map(|frame| frame.fortune).collect();
        ReplayPage { game, graph: graph::draw(&fortunes) }
    }

    fn graph_x(&self, ply: usize) -> usize {
        graph::x_of(ply, self.game.frames.len())
    }

    /// `You: 2 blunders in 5 moves`.
    fn tally(&self, side: Side) -> String {
        let moves =
            || self.game.frames.iter().flat_map(|frame| &frame.played).filter(|played| played.side == side);
        let blunders = count(moves().filter(|played| is_blunder(played)).count(), "blunder");
        let tally = format!("{}: {blunders} in {}", player(&side), count(moves().count(), "move"));
        match moves().filter(|played| played.blunder.is_none()).count() {
            0 => tally,
            unjudged => format!("{tally}, {unjudged} not judged"),
        }
    }
}

fn is_blunder(played: &JudgedMove) -> bool {
    played.blunder == Some(true)
}

fn player(side: &Side) -> &'static str {
    match side {
        Side::Me => "You",
        Side::Opponent => "Opponent",
    }
}

fn status(frame: &Frame) -> String {
    let turn = match (frame.winner, frame.to_move) {
        (Some(Winner::Me), _) => return "Game over. You win!".to_owned(),
        (Some(Winner::Opponent), _) => return "Game over. The opponent wins.".to_owned(),
        (Some(Winner::Draw), _) => return "Game over. It is a draw.".to_owned(),
        (None, Some(Side::Me)) => "Your move.",
        (None, _) => "The opponent's move.",
    };
    let outlook = match frame.fortune {
        Value::Win => "With best play you win.",
        Value::Draw => "With best play it is a draw.",
        Value::Loss => "With best play you lose.",
        Value::Unknown => "Who wins was not proved.",
    };
    format!("{turn} {outlook}")
}
