//! The lost pairs of Wythoff's game in exact integers. Floating point fails on large heaps.

/// The floor of n times the golden ratio. 5n^2 fits in 128 bits for every heap.
fn times_golden(n: u64) -> u64 {
    let n = u128::from(n);
    ((n + (5 * n * n).isqrt()) / 2) as u64
}

/// The lost pair whose heaps differ by `n`, the smaller first.
pub fn lost_pair(n: u64) -> [u64; 2] {
    [times_golden(n), times_golden(n) + n]
}

/// The other heap of the one lost pair that has a heap of this size.
pub fn partner(size: u64) -> u64 {
    let over_golden = times_golden(size) - size;
    match lost_pair(over_golden + 1) {
        [smaller, larger] if smaller == size => larger,
        _ => over_golden,
    }
}

/// The lost positions that one move reaches: at most three.
pub fn lost_options([a, b]: [u64; 2]) -> Vec<[u64; 2]> {
    let [smaller, larger] = lost_pair(a.abs_diff(b));
    let diagonal = if a < b { [smaller, larger] } else { [larger, smaller] };
    [[partner(b), b], [a, partner(a)], diagonal]
        .into_iter()
        .filter(|&[x, y]| x <= a && y <= b && [x, y] != [a, b])
        .collect()
}
