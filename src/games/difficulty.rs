//! How hard an exercise is.

use super::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        }
    }

    /// Heaps of three, four or six binary digits, and at most `cap`. A lone heap gets twice as many stones.
    pub fn roll_heaps(self, count: usize, cap: u64, dice: &mut Dice) -> Vec<u64> {
        let largest = match self {
            Difficulty::Easy => 7,
            Difficulty::Medium => 15,
            Difficulty::Hard => 63,
        };
        let largest = cap.min(if count == 1 { 2 * largest } else { largest });
        (0..count).map(|_| dice.roll(1..=largest)).collect()
    }
}
