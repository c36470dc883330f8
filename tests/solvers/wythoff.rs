use crate::plain_sums::solve;
use crate::session::{ask, started, text};
use nimtac::Session;
use std::collections::HashMap;

fn options(&[a, b]: &[u64; 2]) -> Vec<[u64; 2]> {
    (0..a)
        .map(|left| [left, b])
        .chain((0..b).map(|left| [a, left]))
        .chain((1..=a.min(b)).map(|amount| [a - amount, b - amount]))
        .collect()
}

fn after(session: &mut Session, mv: &serde_json::Value) -> [u64; 2] {
    ask(session, text(mv));
    let left = session.heaps().unwrap().try_into().unwrap();
    ask(session, "undo");
    left
}

#[test]
fn small_heaps_against_exhaustive_search() {
    let (mut session, mut solved) = (started("set opponent human"), HashMap::new());
    let mut plain = |heaps: &[u64; 2]| solve(heaps, false, &options, &mut solved);
    for heaps in (0..70).flat_map(|a| (0..70).map(move |b| [a, b])).skip(1) {
        ask(&mut session, &format!("new wythoff {} {}", heaps[0], heaps[1]));
        let ((wins, plies), hint) = (plain(&heaps), ask(&mut session, "hint"));
        assert_eq!((hint["value"] == "win", hint["distance"].as_u64()), (wins, Some(plies)), "{hint}");
        assert_eq!(plain(&after(&mut session, &hint["move"])), (!wins, plies - 1), "{hint}");
        let analysis = ask(&mut session, "analyze");
        let mut listed: Vec<_> =
            analysis["moves"].as_array().unwrap().iter().map(|mv| after(&mut session, &mv["move"])).collect();
        let mut winning: Vec<_> = options(&heaps).into_iter().filter(|left| !plain(left).0).collect();
        listed.sort_unstable();
        winning.sort_unstable();
        assert_eq!(listed, winning);
    }
}

/// x is at most n times the golden ratio exactly when x^2 <= xn + n^2.
fn is_lost([a, b]: [u64; 2]) -> bool {
    let (x, n) = (u128::from(a.min(b)), u128::from(a.abs_diff(b)));
    x * x <= x * n + n * n && (x + 1) * (x + 1) > (x + 1) * n + n * n
}

/// Near Fibonacci numbers the multiples of the ratio come closest to whole numbers.
#[test]
fn huge_heaps_against_exact_arithmetic() {
    let mut lost = 0;
    for (a, b) in std::iter::successors(Some((3u64, 5)), |&(a, b)| Some((b, a + b)))
        .take_while(|&(_, b)| b < 10u64.pow(18))
    {
        for heaps in [[a, b], [b, a], [a - 1, b - 1], [a + 1, b + 1], [a, 10u64.pow(18)]] {
            let mut session = started(&format!("new wythoff {} {} opponent=human", heaps[0], heaps[1]));
            let hint = ask(&mut session, "hint");
            assert_eq!(
                (hint["value"] == "loss", is_lost(after(&mut session, &hint["move"]))),
                (is_lost(heaps), !is_lost(heaps)),
                "{hint}"
            );
            lost += usize::from(is_lost(heaps));
        }
    }
    assert!(lost > 80);
}
