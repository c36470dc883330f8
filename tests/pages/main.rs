//! Exported pages, as the real binary writes them.

mod browser;
#[allow(dead_code)]
#[path = "../support/program.rs"]
mod program;

use program::{Scratch, shipped};

/// The words after `new`, a legal first move, and something that only that game's picture has.
const GAMES: [(&str, &str, &str); 4] = [
    ("nim 4 2 3 4 5 6", "take 1 1 0 0", ">heap 4<"),
    ("ttt", "place 1 1", "X at "),
    ("heaps kayles 7 + sub:1,2,3 10", "take 0 1", ">kayles<"),
    ("wythoff 7 10", "take 1 1", ">heap 2<"),
];

const MARKUP: &str = "</script><img src=x onerror=alert(1)> `tick` &amp; <!--";

/// Runs `script`, then exports to `file` and reads it.
fn export(script: &str, file: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("game.nimtac", format!("{script}\nexport {file}\n"));
    scratch.run(&["run", "game.nimtac"]).exits(0);
    scratch.read(file)
}

fn worksheet(options: &[&str]) -> String {
    let scratch = Scratch::new();
    scratch.run(&[&["worksheet", "sheet.html"], options].concat()).exits(0);
    scratch.read("sheet.html")
}

#[test]
fn every_game_has_a_replay_and_a_picture() {
    for (game, first_move, drawn) in GAMES {
        let script = format!("new {game} first=me\n{first_move}");
        let replay = export(&script, "game.html");
        assert_eq!(replay.matches("<section class=\"frame\"").count(), 3, "{game}");
        assert!(replay.contains(drawn), "{replay}");
        let picture = export(&script, "game.svg");
        assert!(picture.contains(drawn) && picture.ends_with("</svg>\n"), "{picture}");
    }
}

#[test]
fn a_remark_stays_text() {
    let page = export(&format!("new ttt\nsay {MARKUP}"), "game.html");
    assert!(page.contains("&#60;img src=x onerror=alert(1)&#62; `tick` &#38;amp;"), "{page}");
    assert!(!page.contains("<img"));
}

#[test]
fn a_blunder_is_shown_with_the_better_move() {
    let page = export("new nim 2 1 3 5 first=me\ntake 1 0", "game.html");
    assert!(page.contains("Better was <code>take 0 2</code>"), "{page}");
    assert!(page.contains("You: 1 blunder in 1 move<br>Opponent: 0 blunders in 1 move"), "{page}");
}

#[test]
fn large_heaps_are_numbers_and_many_are_folded() {
    let picture = export(&format!("new nim 40 1{} first=me", " 1000000".repeat(40)), "game.svg");
    assert!(picture.contains(">1000000<") && picture.contains("24 more heaps"), "{picture}");
    assert!(!picture.contains("<circle"));
}

#[test]
fn the_seed_decides_the_worksheet() {
    let sheet = |seed| worksheet(&["--count", "5", "--difficulty", "hard", "--seed", seed]);
    let problems = |page: &str| page.split("<footer>").next().unwrap().to_owned();
    let page = sheet("7");
    assert_eq!(page, sheet("7"));
    assert_ne!(problems(&page), problems(&sheet("8")));
    assert_eq!(page.matches("class=\"problem\"").count(), 5);
    assert_eq!(page.matches("class=\"answer\"").count(), 5);
    assert!(page.contains("difficulty hard · seed 7"));
}

#[test]
fn every_game_has_a_worksheet() {
    for (game, ..) in GAMES {
        let page = worksheet(&["--game", game, "--count", "2", "--seed", "1"]);
        assert_eq!(page.matches("class=\"answer\"").count(), 2, "{game}");
    }
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let drawn = export("new nim 4 2 3 4 5 6 first=me\ntake 1 1 0 0", "picture.svg");
    let kept = std::fs::read_to_string(shipped("docs/picture.svg")).unwrap();
    assert_eq!(kept, drawn, "export docs/picture.svg again");
}
