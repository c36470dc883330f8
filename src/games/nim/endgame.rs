//! The end of a misere game, once a move can leave nothing but single stones.

use super::Nim;
use crate::games::moves::Move;

impl Nim {
    /// Whether misere play departs from normal play here.
    pub(super) fn is_misere_endgame(&self) -> bool {
        self.misere && self.big_heaps <= self.k
    }

    /// The big heaps and the single stones, by index.
    pub(super) fn big_and_single(&self) -> (Vec<usize>, Vec<usize>) {
        self.live_heaps().partition(|&heap| self.heaps[heap] > 1)
    }

    /// How many of the non-empty heaps a winning move empties, so that the single stones left
    /// number 1 modulo K+1.
    pub(super) fn heaps_to_empty(&self) -> usize {
        (self.live_heaps().count() + self.k) % (self.k + 1)
    }

    /// The move that empties these heaps and cuts every other big heap down to one stone.
    pub(super) fn emptying(&self, big: &[usize], emptied: impl IntoIterator<Item = usize>) -> Move {
        let mut sizes: std::collections::BTreeMap<usize, u64> = big.iter().map(|&heap| (heap, 1)).collect();
        sizes.extend(emptied.into_iter().map(|heap| (heap, 0)));
        self.leaving(sizes)
    }

    /// Requires a won misere endgame. Big heaps are emptied first, since they are touched anyway.
    pub(super) fn endgame_move(&self) -> Move {
        let (big, single) = self.big_and_single();
        self.emptying(&big, big.iter().chain(&single).copied().take(self.heaps_to_empty()))
    }
}
