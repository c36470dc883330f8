//! The problem package, as a contest system meets it.

use crate::kit::shell;
use crate::program::Scratch;

fn package() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&["package", "nim"]).exits(0);
    scratch
}

#[test]
fn every_test_is_packed_with_an_answer_file() {
    let scratch = package();
    for number in 1..=40 {
        assert_eq!(scratch.read(&format!("nim/data/secret/{number:02}.in")).lines().count(), 2);
        assert!(scratch.path(&format!("nim/data/secret/{number:02}.ans")).is_file());
    }
    assert_eq!(scratch.read("nim/data/secret/25.in"), "4 2 1\n3 4 5 6\n");
    assert!(scratch.read("nim/data/sample/1.interaction").starts_with("<4 2 1\n<2 3 5 6\n>"));
}

#[test]
fn only_submissions_that_include_check_lose_their_output() {
    let scratch = package();
    for (include, printed) in [("", "hello\n"), ("#include \"check.h\"\n", "")] {
        scratch
            .write("hello.c", format!("{include}#include <stdio.h>\nint main(void) {{ puts(\"hello\"); }}"));
        let run = shell(&scratch, "cc -Inim/include/c hello.c nim/include/c/check.c && ./a.out", "");
        assert_eq!(run.stdout, printed);
    }
}

#[test]
#[ignore = "needs verifyproblem, g++ and fpc"]
fn verifyproblem_finds_no_errors() {
    let report = shell(&package(), "verifyproblem nim -p config data validators submissions 2>&1", "").stdout;
    assert!(report.contains(" 0 errors"), "{report}");
    for submission in ["correct.c ", "correct.cpp ", "pascal ", "xor_only.c "] {
        assert!(report.lines().any(|line| line.contains(submission) && line.contains("OK")), "{report}");
    }
}
