//! Heap games solved by trying every move.

use crate::plain_sums::solve;
use std::collections::HashMap;

pub type Heaps = Vec<u64>;

/// Every list of heaps with each at most its bound.
pub fn all_up_to(bounds: &[u64]) -> Vec<Heaps> {
    bounds.iter().fold(vec![vec![]], |lists, &bound| {
        lists.iter().flat_map(|list| (0..=bound).map(move |size| [&list[..], &[size]].concat())).collect()
    })
}

pub struct PlainNim {
    k: usize,
    misere: bool,
    solved: HashMap<Heaps, (bool, u64)>,
}

impl PlainNim {
    pub fn new(k: usize, misere: bool) -> Self {
        PlainNim { k, misere, solved: HashMap::new() }
    }

    pub fn options(&self, heaps: &[u64]) -> Vec<Heaps> {
        let touched = |after: &Heaps| after.iter().zip(heaps).filter(|(a, b)| a != b).count();
        all_up_to(heaps).into_iter().filter(|after| (1..=self.k).contains(&touched(after))).collect()
    }

    /// Whether the side to move wins, and in how many plies the game ends.
    pub fn solve(&mut self, heaps: &[u64]) -> (bool, u64) {
        let sorted = |mut heaps: Heaps| {
            heaps.sort_unstable();
            heaps
        };
        let mut solved = std::mem::take(&mut self.solved);
        let result = solve(
            &sorted(heaps.to_vec()),
            self.misere,
            &|heaps| self.options(heaps).into_iter().map(sorted).collect(),
            &mut solved,
        );
        self.solved = solved;
        result
    }
}
