//! Builds the solutions and the scratch folders that the tests judge.

use crate::program::{Outcome, Scratch, shipped};
use serde_json::Value;
use std::process::Command;

const INCLUDES: &str = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/stat.h>\n#include <sys/wait.h>\n#include <unistd.h>\n";

/// A C program on the standard streams.
pub fn raw(body: &str) -> String {
    format!("{INCLUDES}int main(void) {{ {body}; return 0; }}\n")
}

/// A C program linked with CHECK.
pub fn linked(body: &str) -> String {
    format!(
        "#include \"check.h\"\n{}",
        raw(&format!("int n, k, first; long h[100], t[100] = {{0}}; InitGame(&n, &k, h, &first); {body}"))
    )
}

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(shipped(&format!("examples/solutions/{name}"))).unwrap()
}

/// A folder with a private `tmp`, and `tests` holding this many copies of the game 1 2.
pub fn coach(tests: usize) -> Scratch {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("tmp")).unwrap();
    (1..=tests).for_each(|number| scratch.write(&format!("tests/{number}.in"), "2 1 1\n1 2\n"));
    scratch
}

pub fn judge_command(scratch: &Scratch, args: &[&str]) -> Command {
    let mut command = scratch.command(&[&["judge"], args].concat());
    command.env("TMPDIR", scratch.path("tmp"));
    command
}

/// Judges, and checks that nothing is left behind.
pub fn judge(scratch: &Scratch, args: &[&str]) -> Outcome {
    let outcome = Outcome::of(&mut judge_command(scratch, args), b"");
    assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
    assert_clean(scratch);
    outcome
}

/// The processes that run a program from this scratch folder.
pub fn running(scratch: &Scratch) -> usize {
    let marker = scratch.path("tmp").to_str().unwrap().to_owned();
    let command_lines = std::fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| std::fs::read(entry.ok()?.path().join("cmdline")).ok());
    command_lines.filter(|line| line.starts_with(marker.as_bytes())).count()
}

pub fn assert_clean(scratch: &Scratch) {
    assert_eq!((running(scratch), std::fs::read_dir(scratch.path("tmp")).unwrap().count()), (0, 0));
}

/// The result of one C source on the game 1 2.
pub fn first_test(source: &str, options: &[&str]) -> Value {
    let scratch = coach(1);
    scratch.write("nim.c", source);
    judge(&scratch, &[&["nim.c", "--json", "--tests", "tests"], options].concat()).objects().remove(0)
}
