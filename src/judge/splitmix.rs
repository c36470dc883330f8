//! SplitMix64. The jury uses it instead of the console's dice because the package's validator must
//! draw the same numbers in a few lines of C++.

pub struct SplitMix(u64);

impl SplitMix {
    pub fn seeded_by(numbers: impl IntoIterator<Item = u64>) -> SplitMix {
        numbers.into_iter().fold(SplitMix(0), |mut mix, number| SplitMix(mix.next() ^ number))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    /// From 0 to `bound - 1`.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.next() % bound
    }
}
