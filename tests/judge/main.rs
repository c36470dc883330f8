//! The judge, the kit and the package, on files and processes that the tests set up.
#![cfg(target_os = "linux")]

mod class;
mod kit;
mod package;
#[path = "../support/program.rs"]
mod program;
mod solutions;
mod verdicts;
