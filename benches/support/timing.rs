//! Times contenders side by side.

use std::time::Instant;

/// The median wall time in seconds of each contender. They take turns, so that a drift in the
/// machine's speed hits all alike.
pub fn race<const N: usize>(rounds: usize, contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut runs = contenders.map(|contender| (contender, Vec::new()));
    for _ in 0..rounds {
        for (contender, times) in &mut runs {
            let start = Instant::now();
            contender();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    runs.map(|(_, mut times)| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}
