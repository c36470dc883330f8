//! Lets the solver play both sides of the olympiad's example: `cargo run --example best_play`.

use nimtac::{Error, Session};

fn main() -> Result<(), Error> {
    let mut session = Session::new();
    print!("{}", session.execute("new nim 4 2 3 4 5 6 opponent=human")?);

    while let Some(side) = session.to_move() {
        let hint = session.execute("hint")?;
        let (Some(value), Some(best)) = (hint.value(), hint.best_move()) else { break };
        session.execute(&best)?;
        println!(
            "{side:?} faces a {value:?} and plays `{best}`, leaving {:?}",
            session.heaps().unwrap_or_default()
        );
    }
    println!("Winner: {:?}", session.winner());

    if let Err(error) = session.execute("take 1 0 0 0") {
        println!("One move too many: {error}");
        error.help().for_each(|help| println!("  {help}"));
    }
    Ok(())
}
