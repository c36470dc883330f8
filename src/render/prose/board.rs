//! The words around the full-screen board.

use super::{does, player, verdict};
use crate::console::shelf::Score;
use crate::games::value::{Advice, Side, Value};
use crate::games::view::{Tone, mark};
use crate::history::{Match, Winner};

pub fn title(game: &Match) -> String {
    format!("{}. Opponent: {}.", game.game().title(), game.opponent.name())
}

pub fn score(score: Score, game: &Match) -> Vec<(String, Tone)> {
    let wins = |side, wins| (format!("{} ({}) {wins}", player(side, game), mark(side)), Tone::Of(side));
    vec![
        wins(Side::Me, score.me),
        (format!("   Draws {}   ", score.draws), Tone::Plain),
        wins(Side::Opponent, score.opponent),
    ]
}

/// The result, or whose turn it is.
pub fn status(game: &Match) -> (String, Tone) {
    let side = game.side_after(game.ply());
    let last = game.tree().last_move().and_then(|mv| mv.cell());
    match (game.winner(), last) {
        (Some(Winner::Me), _) => ("You win!".to_owned(), Tone::Good),
        (Some(Winner::Opponent), _) => (format!("{}.", does(Side::Opponent, game, "win")), Tone::Bad),
        (Some(Winner::Draw), _) => ("It is a draw.".to_owned(), Tone::Notice),
        (None, _) if !game.opponent.is_computer() => (format!("{} to move.", mark(side)), Tone::Of(side)),
        (None, Some(cell)) => (format!("The computer played {cell}. Your move."), Tone::Plain),
        (None, None) => ("Your move.".to_owned(), Tone::Plain),
    }
}

/// The cursor stands on the move, so the words need not name it.
pub fn hint(advice: &Advice, game: &Match) -> (String, Tone) {
    let tone = if advice.value == Value::Unknown { Tone::Plain } else { advice.value.into() };
    (format!("Hint: play here. {}.", verdict(advice.value, advice.distance, game)), tone)
}
