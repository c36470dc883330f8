use crate::program::Scratch;
use crate::session::{ask, started};
use nimtac::{Session, Side};
use serde_json::json;

#[test]
fn the_five_opening_commands_work_in_a_row() {
    let script = "new nim 4 2 3 4 5 6 first=me\ntake 1 1 0 0\nhint\nundo\nttt place 1 1\nswitch 1\n";
    let outcome = Scratch::new().pipe(&["--json"], script).exits(0);
    let take = r#"{"ok":true,"command":"take","played":[{"side":"me","move":"take 1 1 0 0"},{"side":"opponent","move":"take 0 0 2 5"}],"state":{"game":"nim","heaps":[2,3,3,1],"k":2,"ply":2,"to_move":"me","winner":null}}"#;
    assert_eq!(outcome.stdout.lines().nth(1), Some(take));
    let objects = outcome.objects();
    assert_eq!(objects[2]["value"], "loss");
    assert_eq!(objects[4]["state"]["board"], "O../.X./...");
    assert_eq!(objects[5]["state"]["heaps"], json!([3, 4, 5, 6]));
}

#[test]
fn forms_of_new_nim() {
    for (command, heaps, k) in [
        ("new nim", json!([3, 4, 5]), 1),
        ("new nim k=2", json!([3, 4, 5]), 2),
        ("NEW Nim misère Heaps = (1; 0; 7) K=3", json!([1, 0, 7]), 3),
        ("new nim 2 1 [8, 9] misere # comment", json!([8, 9]), 1),
    ] {
        let state = &ask(&mut Session::new(), command)["state"];
        assert_eq!((&state["heaps"], &state["k"]), (&heaps, &json!(k)), "{command}");
    }
}

#[test]
fn forms_of_take() {
    for command in [
        "take 0 3 0 1",
        "take (0,3,0,1)",
        "TAKE 0; 3; 0; 1",
        "take 3 from 2 and 1 from 4",
        "take 1 from heap 4, 3 from 2",
    ] {
        let mut session = started("new nim 4 2 3 4 5 6 opponent=human");
        assert_eq!(ask(&mut session, command)["played"], json!([{"side": "me", "move": "take 0 3 0 1"}]));
    }
}

#[test]
fn a_move_goes_to_the_latest_game_that_it_fits() {
    let mut session = started("set opponent human");
    for command in ["new nim heaps=5", "new nim heaps=7", "new ttt", "switch 1", "place 0 0", "take 1"] {
        ask(&mut session, command);
    }
    assert_eq!(session.heaps(), Some(&[4][..]));
    assert_eq!(ask(&mut session, "games")["games"].as_array().unwrap().len(), 3);
}

#[test]
fn the_computer_moves_only_after_new_or_a_move() {
    let mut session = started("new nim first=jury");
    assert_eq!(session.to_move(), Some(Side::Me));
    for command in ["goto 0", "set opponent random", "show"] {
        assert_eq!(ask(&mut session, command)["state"]["ply"], 0);
    }
    assert_eq!(
        ask(&mut session, "take 1 0 0")["played"],
        json!([{"side": "opponent", "move": "take 1 0 0"}])
    );
}

#[test]
fn a_seed_makes_a_run_repeatable() {
    let script = "new nim random k=2 opponent=random\ngo\nnew ttt opponent=casual\ngo\ngo\n";
    let run = |seed| Scratch::new().pipe(&["--seed", seed], script).exits(0).stdout;
    assert_eq!(run("5"), run("5"));
    assert_ne!(run("5"), run("6"));
}

#[test]
fn casual_errs_in_its_share_of_won_positions() {
    let mistakes = |share: u32| {
        let mut session = started("set seed 1");
        let command = format!("new nim heaps=30,40,50 first=opponent opponent=casual mistakes={share}");
        (0..400)
            .filter(|_| {
                ask(&mut session, &command)["ok"] == true && ask(&mut session, "hint")["value"] == "win"
            })
            .count()
    };
    assert_eq!((mistakes(0), mistakes(100)), (0, 400));
    assert!((90..150).contains(&mistakes(30)));
}

#[test]
fn the_score_outlives_the_last_hundred_games() {
    let mut session = Session::new();
    for game in 0..130 {
        ask(&mut session, if game % 2 == 0 { "new nim heaps=1" } else { "new nim heaps=1 misere" });
        ask(&mut session, "take 1");
    }
    assert_eq!(ask(&mut session, "score")["score"], json!({"me": 65, "opponent": 65, "draws": 0}));
    assert!(session.execute("switch 30").unwrap_err().to_string().contains("last 100"));
    assert!(session.execute("switch 31").is_ok());
}
