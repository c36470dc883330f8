//! Holds the manual to the program.

use crate::program::{Scratch, shipped};
use crate::session::{ask, text};
use nimtac::Session;

fn page(name: &str) -> String {
    std::fs::read_to_string(shipped(name)).unwrap()
}

#[test]
fn the_command_reference_matches_the_table_of_commands() {
    let reference = page("docs/commands.md").replace("\\|", "|");
    let (_, commands) = reference.split_once("\n## Commands\n").unwrap();
    let tables = commands.split("\n\n").filter(|paragraph| paragraph.starts_with("| Command |"));
    let rows = tables.flat_map(str::lines).filter_map(|line| line.strip_prefix("| `"));
    let mut documented: Vec<&str> = rows.map(|row| row.split('`').next().unwrap()).collect();
    let help = ask(&mut Session::new(), "help");
    let mut forms: Vec<&str> = help["commands"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|spec| spec["forms"].as_array().unwrap())
        .map(text)
        .collect();
    documented.sort_unstable();
    forms.sort_unstable();
    assert_eq!(documented, forms);
}

/// A `console` block is a transcript: each line after `> ` is a command, the rest is its output.
#[test]
fn transcripts_replay() {
    let pages = std::fs::read_dir(shipped("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| std::fs::read_to_string(path).unwrap());
    let manual: String = pages.chain([page("README.md")]).collect();
    let transcripts: Vec<&str> =
        manual.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let commands: Vec<&str> = transcript.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        assert_eq!(Scratch::new().pipe(&["--time", "600"], commands.join("\n")).exits(0).stdout, transcript);
    }
}
