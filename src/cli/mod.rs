//! The program: arguments, the REPL, scripts and files.

mod args;
mod editor;
mod host;
mod output;
mod repl;
mod runner;
mod state;

use args::{Args, Subcommand};
use clap::Parser;
use runner::{Halt, Runner};
use std::io::IsTerminal;
use std::process::ExitCode;

/// Runs the `nimtac` program with this process's arguments and standard streams.
pub fn main() -> ExitCode {
    let args = Args::parse();
    let mut runner = Runner::new(&args.options);
    let ending = dispatch(&args, &mut runner);
    ExitCode::from(runner.finish(ending))
}

fn dispatch(args: &Args, runner: &mut Runner) -> Result<(), Halt> {
    runner.run_arguments(&args.commands)?;
    match &args.subcommand {
        Some(Subcommand::Run { files }) => runner.run_files(files),
        None if !args.commands.is_empty() => Ok(()),
        // The line editor would write its escape codes into a redirected standard output.
        None if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() => repl::run(runner),
        None => runner.run_standard_input(),
    }
}
