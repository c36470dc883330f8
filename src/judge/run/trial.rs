//! One solution plays one test.

use super::Contest;
use super::process::{End, MOST_PROCESSES, Output, Process};
use super::sandbox::Program;
use super::scratch::Scratch;
use crate::games::wording::excerpt_of;
use crate::judge::case::Case;
use crate::judge::jury::Jury;
use crate::judge::protocol::LONGEST_REPLY;
use crate::judge::scoreboard::TestResult;
use crate::judge::verdict::{Ruling, Verdict};
use std::io;

/// How C++, Python, Free Pascal and Java say that memory was refused.
const OUT_OF_MEMORY: [&str; 5] =
    ["bad_alloc", "MemoryError", "Runtime error 203", "EOutOfMemory", "OutOfMemoryError"];

pub fn play<'a>(
    contest: &Contest,
    program: &Program,
    case: &'a Case,
    scratch: &Scratch,
) -> io::Result<TestResult<'a>> {
    let folder = scratch.subfolder()?;
    let command = contest.sandbox.command(program, folder.path());
    let mut process = Process::start(command, Output::Protocol, contest.limits, contest.interrupt)?;
    let mut jury = Jury::new(case);
    let ruling = match converse(&mut process, &mut jury, case)? {
        Ok(end) => rule_on_end(end, &process, &jury, contest),
        Err(ruling) => ruling,
    };
    Ok(TestResult {
        case,
        moves: (ruling.verdict != Verdict::Ok).then_some(jury.moves),
        ruling,
        transcript: None,
    })
}

/// Goes on until the process ends or the jury rejects one of its lines.
fn converse(process: &mut Process, jury: &mut Jury, case: &Case) -> io::Result<Result<End, Ruling>> {
    process.send(&case.opening_lines());
    loop {
        if let Some(line) = jury.speak() {
            process.send(&line);
        }
        if jury.is_over() {
            return process.finish().map(Ok);
        }
        match process.receive()?.map(|line| jury.hear(&line)) {
            Ok(Ok(())) => {}
            Ok(Err(ruling)) => return Ok(Err(ruling)),
            Err(end) => return Ok(Ok(end)),
        }
    }
}

fn rule_on_end(end: End, process: &Process, jury: &Jury, contest: &Contest) -> Ruling {
    let log = String::from_utf8_lossy(&process.log);
    let last_words = log
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .map_or_else(String::new, |line| format!("; it said: {}", excerpt_of(line.trim(), 200)));
    let when =
        if jury.is_over() { "after the game".to_owned() } else { format!("at ply {}", jury.moves.len() + 1) };
    let (seconds, mebibytes) = (contest.limits.cpu.as_secs_f64(), contest.limits.memory >> 20);
    // Bubblewrap reports a signal the way shells do.
    let end = match end {
        End::Exited(status @ 129..=159) if contest.sandbox.is_on() => End::Signalled(status - 128),
        other => other,
    };
    match end {
        // Old programs with `void main` end with any status, which in the sandbox may pass for a signal.
        End::Exited(_) | End::Signalled(_) if jury.is_over() => Verdict::Ok.because(""),
        End::Exited(0) => Verdict::Protocol.because(format!("exited in mid-game, {when}{last_words}")),
        End::Exited(_) | End::Signalled(_) if OUT_OF_MEMORY.iter().any(|phrase| log.contains(phrase)) => {
            Verdict::MemoryLimit.because(format!("ran out of memory {when}{last_words}"))
        }
        End::Exited(status) => {
            Verdict::Crash.because(format!("exited with status {status} {when}{last_words}"))
        }
        End::Signalled(signal) => {
            let name = signal_hook::low_level::signal_name(signal)
                .map_or_else(String::new, |name| format!(" ({name})"));
            Verdict::Crash.because(format!("killed by signal {signal}{name} {when}{last_words}"))
        }
        End::OutOfTime => {
            Verdict::TimeLimit.because(format!("used more than {seconds} s of CPU time, {when}"))
        }
        End::OutOfMemory => {
            Verdict::MemoryLimit.because(format!("used more than {mebibytes} MiB of memory, {when}"))
        }
        End::Idle if jury.is_over() => {
            Verdict::Idle.because("did not exit after the game, though its input was closed")
        }
        End::Idle => Verdict::Idle.because(format!(
            "silent for {} s {when} without using the CPU: did you flush?",
            contest.limits.patience().as_secs_f64()
        )),
        End::Flooded => Verdict::Protocol
            .because(format!("wrote more than {} KiB without a move, {when}", LONGEST_REPLY >> 10)),
        End::Multiplied => {
            Verdict::Crash.because(format!("started more than {MOST_PROCESSES} processes, {when}"))
        }
    }
}
