use crate::program::{Outcome, Scratch};
use crate::session::spaced;

fn transcript(args: &[&str], script: &str) -> String {
    Scratch::new().pipe(args, script).exits(0).stdout
}

const TOUR: &str = "new nim 4 2 3 4 5 16\ntake 1 1 0 0\nhint\nundo\ntake 0 0 0 2\nhistory\nvariations\n\
    new ttt board=X.O/.O./X.. opponent=human\nplace 2 2\nplace 0 1\nplace 1 2\ngames\nscore\n";

#[test]
fn a_tour_of_the_commands() {
    insta::assert_snapshot!(transcript(&[], TOUR));
}

#[test]
fn large_heaps_are_numbers_and_many_are_folded() {
    let heaps: Vec<u64> = (1..=100).map(|heap| heap * 1000).collect();
    insta::assert_snapshot!(transcript(
        &["-e", &format!("new nim heaps={} opponent=human", spaced(&heaps)), "-e", "take 7 from 50"],
        ""
    ));
}

#[test]
fn ascii_output_has_nothing_else() {
    assert!(!transcript(&[], TOUR).is_ascii());
    assert!(transcript(&["--ascii"], TOUR).is_ascii());
    assert!(
        Outcome::of(Scratch::new().command(&[]).env("LC_ALL", "C"), TOUR.as_bytes())
            .exits(0)
            .stdout
            .is_ascii()
    );
}

#[test]
fn colour_adds_nothing_that_the_text_lacks() {
    let coloured = transcript(&["--color", "always"], TOUR);
    assert!(coloured.contains('\u{1b}'));
    let stripped: String = coloured
        .split('\u{1b}')
        .enumerate()
        .map(|(index, piece)| if index == 0 { piece } else { piece.split_once('m').unwrap().1 })
        .collect();
    let lines = |text: &str| text.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
    assert_eq!(lines(&stripped), lines(&transcript(&[], TOUR)));
}
