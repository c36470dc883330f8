//! Heap rules as their definitions read, and any small game solved by trying every move.

use std::collections::HashMap;
use std::hash::Hash;

/// What one move can leave of a heap, under a rule as users type it.
pub fn heap_options(rule: &str, size: u64) -> Vec<Vec<u64>> {
    let splits = |total: u64| (1..=total / 2).map(move |part| vec![part, total - part]);
    if let Some(set) = rule.strip_prefix("sub:") {
        let ends = |item: &str| item.split("..").map(|end| end.parse().unwrap()).collect::<Vec<u64>>();
        let allowed = |amount: &u64| {
            set.split(',').map(ends).any(|ends| (ends[0]..=ends[ends.len() - 1]).contains(amount))
        };
        return (1..=size).filter(allowed).map(|amount| vec![size - amount]).collect();
    }
    let code = match rule {
        "nim" => return (0..size).map(|left| vec![left]).collect(),
        "grundy" => return splits(size).filter(|parts| parts[0] != parts[1]).collect(),
        "kayles" => "0.77",
        "dawson" => "0.137",
        "officers" => "0.6",
        code => code,
    };
    let mut options = Vec::new();
    for (amount, digit) in (0..=size).zip(code.chars().filter_map(|c| c.to_digit(8))) {
        let left = size - amount;
        if (left == 0 && digit & 1 != 0) || (left > 0 && digit & 2 != 0) {
            options.push(vec![left]);
        }
        options.extend(splits(left).filter(|_| digit & 4 != 0));
    }
    options
}

pub fn plain_values(rule: &str, last: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for size in 0..=last {
        let seen: Vec<u64> = heap_options(rule, size)
            .iter()
            .map(|parts| parts.iter().fold(0, |sum, &part| sum ^ values[part as usize]))
            .collect();
        values.extend((0..).find(|value| !seen.contains(value)));
    }
    values
}

/// Whether the side to move wins, and in how many plies the game ends.
pub fn solve<P: Clone + Eq + Hash>(
    position: &P,
    misere: bool,
    options: &impl Fn(&P) -> Vec<P>,
    solved: &mut HashMap<P, (bool, u64)>,
) -> (bool, u64) {
    if let Some(&known) = solved.get(position) {
        return known;
    }
    let replies: Vec<_> = options(position).iter().map(|next| solve(next, misere, options, solved)).collect();
    let fastest_win = replies.iter().filter(|(wins, _)| !wins).map(|(_, plies)| (true, plies + 1)).min();
    let longest_loss = replies.iter().map(|(_, plies)| (false, plies + 1)).max();
    let result = fastest_win.or(longest_loss).unwrap_or((misere, 0));
    solved.insert(position.clone(), result);
    result
}
