//! Confirms guessed values: every rare value below a guess must be the value of some move.
//!
//! With a bitmap of the heaps that have each value, one shifted load tries one small part on
//! hundreds of heaps. The parts are picked so that the value wanted of the other is a frequent one.

use super::census::Partition;
use super::rules::{Link, Rules};
use crate::games::search::Budget;
use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The largest part that is tried in bulk.
const DEEPEST_PROBE: usize = 1 << 15;
/// More than any move takes.
const MOST_TAKEN: usize = 65;
/// How many parts of one value are tried before another value has its turn.
const BATCH: usize = 24;
/// After this many batches the heaps still in doubt are searched one by one.
const MOST_BATCHES: usize = 256;
const STRIP_WORDS: usize = 16;

/// The small heaps, listed by value.
pub struct Probes {
    heaps_by_value: Vec<Vec<u32>>,
    depth: usize,
}

impl Probes {
    pub fn new(bound: usize) -> Probes {
        Probes { heaps_by_value: vec![Vec::new(); bound], depth: 1 }
    }

    /// Lists the heaps that are the smaller part in splitting any heap after `values`.
    pub fn refresh(&mut self, values: &[u16]) {
        let depth = ((values.len() - MOST_TAKEN) / 2).min(DEEPEST_PROBE);
        for heap in self.depth..depth {
            self.heaps_by_value[usize::from(values[heap])].push(heap as u32);
        }
        self.depth = depth;
    }
}

/// The check of one chunk of guesses, as a pile of jobs: one for each value.
pub struct Check<'a> {
    rules: &'a Rules,
    partition: Partition,
    probes: &'a Probes,
    /// The table, with guesses from `start` on.
    values: &'a [u16],
    start: usize,
    budget: &'a Budget<'a>,
    bitmaps: OnceLock<Bitmaps>,
    next_target: AtomicUsize,
    first_doubt: AtomicUsize,
}

/// Consecutive heaps, with a bit for each that has not yet shown a move to the target value.
struct Strip {
    word: usize,
    lacking: [u64; STRIP_WORDS],
}

impl<'a> Check<'a> {
    pub fn new(
        rules: &'a Rules,
        partition: Partition,
        probes: &'a Probes,
        values: &'a [u16],
        start: usize,
        budget: &'a Budget<'a>,
    ) -> Self {
        let (next_target, first_doubt) = (AtomicUsize::new(0), AtomicUsize::new(values.len()));
        let bitmaps = OnceLock::new();
        Check { rules, partition, probes, values, start, budget, bitmaps, next_target, first_doubt }
    }

    /// How many values are certain, once the pile is drained.
    pub fn confirmed(&self) -> usize {
        self.first_doubt.load(Ordering::Relaxed)
    }

    #[inline(always)]
    pub fn drain(&self) {
        if self.start == self.values.len() {
            return;
        }
        let bitmaps = self.bitmaps.get_or_init(|| Bitmaps::new(self.values, self.start, self.probes));
        loop {
            let target = self.next_target.fetch_add(1, Ordering::Relaxed);
            if target >= bitmaps.largest_guess {
                return;
            }
            let mut strips = self.heaps_that_need(target as u16, bitmaps);
            self.probe(target, bitmaps, &mut strips);
            self.search_singly(target as u16, &strips);
        }
    }

    /// The heaps for which `target` is rare and below the guess.
    #[inline(always)]
    fn heaps_that_need(&self, target: u16, bitmaps: &Bitmaps) -> Vec<Strip> {
        const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
        let rare_bits = |step| {
            if self.partition.is_common(self.start + step, target) { 0 } else { EVEN_BITS << step }
        };
        let rare = rare_bits(0) | rare_bits(1);
        let above = bitmaps.above(usize::from(target)).as_chunks::<STRIP_WORDS>().0.iter().enumerate();
        above
            .map(|(index, words)| Strip { word: index * STRIP_WORDS, lacking: words.map(|word| word & rare) })
            .filter(Strip::is_lacking)
            .collect()
    }

    #[inline(always)]
    fn probe(&self, target: usize, bitmaps: &Bitmaps, strips: &mut Vec<Strip>) {
        let mut sources: Vec<_> = (bitmaps.by_frequency.iter())
            .map(|&other| (other, self.probes.heaps_by_value[usize::from(other) ^ target].chunks(BATCH)))
            .collect();
        let mut batch = Vec::new();
        let mut batches = 0;
        while !sources.is_empty() {
            for (other, parts) in &mut sources {
                if strips.is_empty() || batches >= MOST_BATCHES {
                    return;
                }
                let Some(parts) = parts.next() else { continue };
                batch.clear();
                batch.extend(parts.iter().flat_map(|&part| self.rules.links(part as usize, *other)));
                for strip in strips.iter_mut() {
                    strip.strike(&batch, bitmaps);
                }
                strips.retain(Strip::is_lacking);
                batches += 1;
            }
            sources.retain(|(_, parts)| parts.len() > 0);
        }
    }

    #[inline(always)]
    fn search_singly(&self, target: u16, strips: &[Strip]) {
        for strip in strips {
            for (word, mut bits) in (strip.word..).zip(strip.lacking) {
                while bits != 0 {
                    let heap = self.start + 64 * word + bits.trailing_zeros() as usize;
                    if heap >= self.confirmed() || self.budget.is_spent() || !self.has_option(heap, target) {
                        self.first_doubt.fetch_min(heap, Ordering::Relaxed);
                        return;
                    }
                    bits &= bits - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn has_option(&self, heap: usize, target: u16) -> bool {
        if self.rules.unsplit_options(self.values, heap).any(|option| option == target) {
            return true;
        }
        for stones in self.rules.remainders(heap) {
            let end = self.rules.smaller_parts(stones).end;
            let larger = self.values[stones + 1 - end..stones].rchunks(512);
            for (smaller, larger) in self.values[1..end].chunks(512).zip(larger) {
                let mut least_difference = u16::MAX;
                for (small, large) in smaller.iter().zip(larger.iter().rev()) {
                    least_difference = least_difference.min(small ^ large ^ target);
                }
                if least_difference == 0 {
                    return true;
                }
            }
        }
        false
    }
}

impl Strip {
    #[inline(always)]
    fn is_lacking(&self) -> bool {
        self.lacking.iter().fold(0, |any, word| any | word) != 0
    }

    /// Clears the heaps that have, at some link's distance, a heap with that link's value.
    #[inline(always)]
    fn strike(&mut self, links: &[Link], bitmaps: &Bitmaps) {
        let mut lacking = self.lacking;
        for link in links {
            let bit = bitmaps.lead - link.distance;
            let first = usize::from(link.value) * bitmaps.row_words + self.word + bit / 64;
            let (words, shift) = (&bitmaps.equal[first..][..=STRIP_WORDS], bit % 64);
            for lane in 0..STRIP_WORDS {
                lacking[lane] &= !(words[lane] >> shift | words[lane + 1] << 1 << (63 - shift));
            }
        }
        self.lacking = lacking;
    }
}

/// The chunk and the heaps just before it, as a row of bits for each value.
struct Bitmaps {
    /// The heaps that have the value. The chunk begins at bit `lead` of each row.
    equal: Vec<u64>,
    lead: usize,
    row_words: usize,
    /// The heaps of the chunk that have a larger value.
    above: Vec<u64>,
    chunk_words: usize,
    largest_guess: usize,
    /// The values that occur, the most frequent first.
    by_frequency: Vec<u16>,
}

impl Bitmaps {
    fn new(values: &[u16], start: usize, probes: &Probes) -> Bitmaps {
        let bound = probes.heaps_by_value.len();
        let lead = (probes.depth + MOST_TAKEN).next_multiple_of(64);
        let chunk_words = (values.len() - start).div_ceil(64).next_multiple_of(STRIP_WORDS);
        let row_words = lead / 64 + chunk_words + 1;
        let window = &values[start - lead..];
        let rows = usize::from(window.iter().fold(0, |largest, &value| value.max(largest))) + 1;
        let mut equal = vec![0u64; rows * row_words];
        let mut counts = vec![0u32; bound];
        for (bit, &value) in window.iter().enumerate() {
            equal[usize::from(value) * row_words + bit / 64] |= 1 << (bit % 64);
            counts[usize::from(value)] += 1;
        }
        let mut by_frequency: Vec<u16> =
            (0..bound as u16).filter(|&value| counts[usize::from(value)] > 0).collect();
        by_frequency.sort_unstable_by_key(|&value| Reverse(counts[usize::from(value)]));

        let largest_guess = usize::from(values[start..].iter().fold(0, |largest, &value| value.max(largest)));
        let mut above = vec![0; (largest_guess + 1) * chunk_words];
        for value in (1..=largest_guess).rev() {
            let (lower, own) = above[(value - 1) * chunk_words..].split_at_mut(chunk_words);
            for ((lower, own), equal) in
                lower.iter_mut().zip(own).zip(&equal[value * row_words + lead / 64..])
            {
                *lower = *own | equal;
            }
        }
        Bitmaps { equal, lead, row_words, above, chunk_words, largest_guess, by_frequency }
    }

    fn above(&self, value: usize) -> &[u64] {
        &self.above[value * self.chunk_words..][..self.chunk_words]
    }
}
