//! Exercises to print, and their answer key.

use crate::games::wording::count;
use crate::history::pages::{Problem, Worksheet};
use crate::render::style::printable;
use askama::Template;

#[derive(Template)]
#[template(path = "worksheet.html")]
pub struct WorksheetPage<'a> {
    pub sheet: &'a Worksheet,
}

impl WorksheetPage<'_> {
    /// What it takes to print the same sheet again.
    fn footer(&self) -> String {
        let Worksheet { difficulty, seed, problems, .. } = self.sheet;
        format!("nimtac · {} · difficulty {difficulty} · seed {seed}", count(problems.len(), "problem"))
    }
}

fn answers_heading(problem: &Problem) -> &'static str {
    match (problem.answers.len(), problem.has_all_answers) {
        (0, _) => "No move wins.",
        (1, true) => "The only correct move:",
        (_, true) => "Any of these moves:",
        (_, false) => "Among the correct moves:",
    }
}
