//! Exact values and distances by memoised minimax.

use super::Ttt;
use super::shape::{Cells, Shape, each};
use crate::games::Game;
use crate::games::search::{Budget, Search};
use crate::games::value::{Advice, Analysis, Value};
use std::collections::HashMap;

/// The score of a game already won. Each ply before that costs a point, so higher is faster.
const WON: i32 = 1000;

#[derive(Default)]
struct Scores(HashMap<Shape, Memo>);
type Memo = HashMap<(Cells, Cells), i32>;

/// Requires an unfinished game.
pub fn best(game: &Ttt, search: &mut Search) -> Advice {
    let memo = search.tables.get::<Scores>().0.entry(game.shape).or_default();
    let Some((bit, score)) = best_scored(game, memo, &search.budget) else {
        return Advice { mv: game.placing(game.free()), value: Value::Unknown, distance: None };
    };
    let value = if score == 0 { Value::Draw } else { Value::win_unless(score < 0) };
    Advice { mv: game.placing(bit), value, distance: (score != 0).then(|| (WON - score.abs()) as u128) }
}

pub fn analyze(game: &Ttt, search: &mut Search) -> Analysis {
    let Advice { value, distance, .. } = best(game, search);
    let rate = |bit| {
        let after = game.after(bit);
        let (value, distance) = match after.outcome() {
            Some(outcome) => (outcome, (outcome == Value::Loss).then_some(0)),
            None => {
                let reply = best(&after, search);
                (reply.value, reply.distance)
            }
        };
        Advice { mv: game.placing(bit), value: value.flipped(), distance: distance.map(|plies| plies + 1) }
    };
    let moves: Vec<Advice> = each(game.free()).map(rate).collect();
    Analysis { value, distance, complete: moves.iter().all(|advice| advice.value != Value::Unknown), moves }
}

fn best_scored(game: &Ttt, memo: &mut Memo, budget: &Budget) -> Option<(Cells, i32)> {
    let mut best = (0, i32::MIN);
    for bit in each(game.free()) {
        let reply = score(&game.after(bit), memo, budget)?;
        let score = reply.signum() - reply;
        if score > best.1 {
            best = (bit, score);
        }
    }
    Some(best)
}

fn score(game: &Ttt, memo: &mut Memo, budget: &Budget) -> Option<i32> {
    if let Some(outcome) = game.outcome() {
        return Some(if outcome == Value::Draw { 0 } else { -WON });
    }
    if let Some(&score) = memo.get(&(game.own, game.other)) {
        return Some(score);
    }
    if budget.is_spent() {
        return None;
    }
    let (_, score) = best_scored(game, memo, budget)?;
    memo.insert((game.own, game.other), score);
    Some(score)
}
