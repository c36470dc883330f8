//! The console as its users meet it: commands, scripts, errors, files and the prompt.

mod docs;
mod errors;
mod history;
mod output;
mod play;
#[path = "../support/program.rs"]
mod program;
#[cfg(unix)]
mod repl;
mod scripts;
#[path = "../support/session.rs"]
mod session;
#[cfg(unix)]
#[path = "../support/terminal.rs"]
mod terminal;
