use crate::session::{ask, spaced, started};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashMap;

#[test]
fn against_the_computer_a_step_returns_to_my_turn() {
    let mut session = started("new nim heaps=20,20");
    let plies = ["go", "go", "go", "undo", "undo 9", "redo 2", "goto 1", "redo", "goto 3", "undo", "redo 9"]
        .map(|command| ask(&mut session, command)["state"]["ply"].as_u64().unwrap());
    assert_eq!(plies, [2, 4, 6, 4, 0, 4, 1, 2, 3, 2, 6]);
}

#[test]
fn a_different_move_starts_a_variation_and_keeps_the_old_one() {
    let mut session = started("new nim heaps=9 opponent=human");
    for command in ["take 1", "take 1", "take 1", "undo 2", "take 5", "goto 0", "take 1", "redo"] {
        ask(&mut session, command);
    }
    assert_eq!(session.heaps(), Some(&[3][..]));
    let listed = ask(&mut session, "variations");
    assert_eq!(
        listed["variations"][1],
        serde_json::json!({"number": 2, "ply": 2, "move": "take 5", "plies": 2, "current": true})
    );
    ask(&mut session, "variation 1");
    assert_eq!(session.heaps(), Some(&[6][..]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::default() })]

    /// The model copies whole lines of positions, and remembers each line's latest continuation.
    #[test]
    fn undo_and_redo_follow_a_naive_model(steps in prop::collection::vec((0..4u8, 0..2usize, 1..3u64), 1..80)) {
        let mut session = started("new nim heaps=500,500 opponent=human");
        let mut line = vec![vec![500, 500]];
        let mut latest: HashMap<Vec<Vec<u64>>, Vec<u64>> = HashMap::new();
        for (kind, heap, amount) in steps {
            let before = line.len();
            let command = match kind {
                0 => {
                    line.truncate(before.saturating_sub(amount as usize).max(1));
                    format!("undo {amount}")
                }
                1 => {
                    (0..amount).for_each(|_| line.extend(latest.get(&line).cloned()));
                    format!("redo {amount}")
                }
                _ => {
                    let mut next = line[before - 1].clone();
                    next[heap] -= amount;
                    latest.insert(line.clone(), next.clone());
                    line.push(next);
                    format!("take {amount} from {}", heap + 1)
                }
            };
            prop_assert_eq!(session.execute(&command).is_ok(), line.len() != before);
            ask(&mut session, &format!("expect heaps {}", spaced(line.last().unwrap())));
        }
    }
}
