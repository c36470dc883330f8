//! The `nimtac` program.

fn main() -> std::process::ExitCode {
    nimtac::main()
}
