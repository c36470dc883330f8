//! The task as an ICPC/Kattis problem package, in the legacy format.

#[cfg(test)]
mod tests;

use super::Bundled;
use super::case::Case;
use super::jury::Jury;
use super::protocol::move_line;
use crate::games::Game;
use crate::games::value::Side;

const HEADER: &str = concat!(include_str!("../check/check.h"), "\n", include_str!("take_streams.h"));
/// Contest systems link everything under `include/` into every submission.
const CHECK: &str = concat!("#define NIMTAC_CHECK_ALWAYS_LINKED\n", include_str!("../check/check.c"));

const SOURCES: [(&str, &str); 17] = [
    ("problem.yaml", include_str!("problem.yaml")),
    ("domjudge-problem.ini", include_str!("domjudge-problem.ini")),
    ("problem_statement/problem.en.tex", include_str!("problem.en.tex")),
    ("input_validators/limits.cpp", include_str!("limits.cpp")),
    ("output_validators/jury/main.cpp", include_str!("validator/main.cpp")),
    ("output_validators/jury/jury.h", include_str!("validator/jury.h")),
    ("output_validators/jury/position.h", include_str!("validator/position.h")),
    ("output_validators/jury/splitmix.h", include_str!("validator/splitmix.h")),
    ("include/c/check.h", HEADER),
    ("include/c/check.c", CHECK),
    ("include/cpp/check.h", HEADER),
    ("include/cpp/check.cpp", CHECK),
    ("include/pascal/check.pas", include_str!("../check/check.pas")),
    ("submissions/accepted/correct.c", include_str!("../../../examples/solutions/correct.c")),
    ("submissions/accepted/correct.cpp", include_str!("../../../examples/solutions/correct.cpp")),
    // Beside an included unit, the program is found only under this name.
    ("submissions/accepted/pascal/main.pas", include_str!("../../../examples/solutions/correct.pas")),
    ("submissions/wrong_answer/xor_only.c", include_str!("../../../examples/solutions/xor_only.c")),
];

/// The cases become the secret tests, numbered in order.
pub fn files(cases: &[Case]) -> Vec<Bundled> {
    let file = |path: String, content: String| Bundled { path, content, executable: false };
    let mut files = Vec::from(SOURCES.map(|(path, content)| file(path.to_owned(), content.to_owned())));
    let sample = Case { name: "sample".to_owned(), k: 2, first: Side::Me, heaps: vec![2, 3, 5, 6] };
    files.push(file("data/sample/1.interaction".to_owned(), interaction(&sample)));
    let width = cases.len().to_string().len();
    let secret = cases.iter().zip(1..).map(|(case, number)| (format!("secret/{number:0width$}"), case));
    for (stem, case) in secret.chain([("sample/1".to_owned(), &sample)]) {
        files.push(file(format!("data/{stem}.in"), case.opening_lines()));
        // The format demands an answer file, though the validator needs none.
        files.push(file(format!("data/{stem}.ans"), String::new()));
    }
    files
}

/// A perfect game for the statement, from a position where the participant starts and wins.
fn interaction(case: &Case) -> String {
    let mut text: String = case.opening_lines().lines().map(|line| format!("<{line}\n")).collect();
    let mut jury = Jury::new(case);
    while !jury.is_over() {
        let mut game = case.position();
        jury.moves.iter().for_each(|mv| game.play(mv));
        let line = move_line(case.heaps.len(), &game.construct());
        jury.hear(line.as_bytes()).expect("a constructed move wins");
        text += &format!(">{line}");
        text.extend(jury.speak().map(|reply| format!("<{reply}")));
    }
    text
}
