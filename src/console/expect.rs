//! Checks the claims that scripts make.

use super::report::Body;
use crate::games::fault::Fault;
use crate::games::search::Search;
use crate::games::value::Value;
use crate::games::wording::{count, joined};
use crate::history::{Match, Winner};
use crate::language::command::Expectation;

pub fn check(game: &Match, claim: &Expectation, search: &mut Search) -> Result<Body, Fault> {
    let refuted = |expected: &str, actual: &str| Fault::new(format!("expected {expected}, but {actual}"));
    let held = match claim {
        Expectation::Heaps(expected) => {
            let actual = game
                .game()
                .heaps()
                .ok_or_else(|| Fault::new("this game has no heaps").fix("use `expect board`"))?;
            check_heaps(expected, actual)?;
            format!("the heaps are {}", joined(actual, " "))
        }
        Expectation::Board(expected) => {
            let actual = game
                .game()
                .board()
                .ok_or_else(|| Fault::new("this game has no board").fix("use `expect heaps`"))?;
            if *expected != actual {
                return Err(refuted(
                    &format!("the board {}", crate::games::wording::excerpt(expected)),
                    &format!("it is {actual}"),
                ));
            }
            format!("the board is {actual}")
        }
        Expectation::Value(expected) => match game.game().value(search) {
            actual if actual == *expected => format!("the value is {} for the side to move", actual.name()),
            Value::Unknown => {
                let fault = refuted(&format!("the value {}", expected.name()), "nothing was proved in time");
                return Err(fault.fix("allow longer with `set time SECONDS`"));
            }
            actual => {
                return Err(refuted(
                    &format!("the value {}", expected.name()),
                    &format!("it is {} for the side to move", actual.name()),
                ));
            }
        },
        Expectation::Winner(expected) if game.winner() == *expected => result(*expected).to_owned(),
        Expectation::Winner(expected) => {
            return Err(refuted(&format!("that {}", result(*expected)), result(game.winner())));
        }
    };
    Ok(Body::Held(held))
}

fn result(winner: Option<Winner>) -> &'static str {
    match winner {
        Some(Winner::Me) => "you (the participant) won",
        Some(Winner::Opponent) => "the opponent (the jury) won",
        Some(Winner::Draw) => "the game is drawn",
        None => "the game is not over",
    }
}

pub fn check_heaps(expected: &[u64], actual: &[u64]) -> Result<(), Fault> {
    let difference = match expected.iter().zip(actual).position(|(a, b)| a != b) {
        _ if expected.len() != actual.len() => format!("the game has {}", count(actual.len(), "heap")),
        Some(heap) => format!("heap {} has {}, not {}", heap + 1, actual[heap], expected[heap]),
        None => return Ok(()),
    };
    Err(Fault::new(format!(
        "expected the heaps {}, but they are {}: {difference}",
        joined(expected, " "),
        joined(actual, " ")
    )))
}
