//! Long tables of Sprague-Grundy values, beside the faster of `ogsolve`'s two sparse methods.
//!
//! Run with `cargo bench --bench values`. It needs `ogsolve` on the PATH, or its path in `OGSOLVE`.

#[path = "support/timing.rs"]
mod timing;

use std::env;
use std::process::{Command, ExitCode, Stdio};

const NIMTAC: &str = env!("CARGO_BIN_EXE_nimtac");
const INSTALL: &str = "RUSTFLAGS='-C target-cpu=native' cargo install ogsolve --version 0.0.7";
const TABLES: [(&str, &str); 4] =
    [("0.6", "524287"), ("0.376", "524287"), ("0.354", "4000000"), ("0.007", "100000")];
const ROUNDS: usize = 3;

fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
}

fn main() -> ExitCode {
    let ogsolve = env::var_os("OGSOLVE").unwrap_or_else(|| "ogsolve".into());
    if let Err(error) = Command::new(&ogsolve).arg("--version").output() {
        eprintln!("cannot run {}: {error}", ogsolve.display());
        eprintln!("install it with `{INSTALL}`, then put it on the PATH or its path in OGSOLVE");
        return ExitCode::FAILURE;
    }
    println!("{:<6} {:>9} {:>9} {:>9} {:>9} {:>7}", "game", "to", "nimtac", "-m rc", "-m rc2", "ratio");
    let mut product = 1.0;
    for (game, last) in TABLES {
        let rival = |method| succeed(Command::new(&ogsolve).args([game, "-m", method, "-n", last]));
        let mut own = || succeed(Command::new(NIMTAC).args(["values", game, "--to", last]));
        let [own, rc, rc2] = timing::race(ROUNDS, [&mut own, &mut || rival("rc"), &mut || rival("rc2")]);
        let ratio = rc.min(rc2) / own;
        println!("{game:<6} {last:>9} {own:>8.3}s {rc:>8.3}s {rc2:>8.3}s {ratio:>6.1}x");
        product *= ratio;
    }
    println!("geometric mean: {:.1}x", product.powf(1.0 / TABLES.len() as f64));
    ExitCode::SUCCESS
}
