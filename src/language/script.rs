//! Reads a whole script: its format version, a statement's title and remark, and its commands.

use super::command::{Command, Line};
use super::lines::Lines;
use super::record::{FORMAT_VERSION, version_of};
use super::{parse, statement};
use crate::games::fault::Fault;
use std::io::Read;

/// The lines searched for a statement's header.
const LONGEST_TITLE: usize = 200;

pub struct Script<R> {
    lines: Lines<R>,
    /// Unknown until the first bytes arrive.
    title_lines: Option<usize>,
    remark: Remark,
}

#[derive(Clone, Copy, PartialEq)]
enum Remark {
    Unexpected,
    MayFollow,
    Open,
}

pub struct ScriptLine<'a> {
    pub number: usize,
    pub text: &'a str,
    /// `None` for a line that holds no command.
    pub parsed: Option<Result<Line, Fault>>,
}

impl<R: Read> Script<R> {
    pub fn new(source: R) -> Self {
        Script { lines: Lines::new(source), title_lines: None, remark: Remark::Unexpected }
    }

    /// The next line. An error means that the rest cannot be read; `may_wait` is as for [`Lines`].
    pub fn next_line(&mut self, mut may_wait: impl FnMut() -> bool) -> Result<Option<ScriptLine<'_>>, Fault> {
        let title_lines = match self.title_lines {
            Some(known) => known,
            None => *self.title_lines.insert(count_title_lines(&self.lines.preview(&mut may_wait)?)),
        };
        let Some((number, decoded)) = self.lines.next_line(may_wait)? else { return Ok(None) };
        let text = *decoded.as_ref().unwrap_or(&"");
        if number == 1
            && let Some(version) = version_of(text).filter(|&version| version > FORMAT_VERSION)
        {
            let fault = Fault::new(format!(
                "it is in format version {version}, and this nimtac reads up to version {FORMAT_VERSION}"
            ));
            return Err(fault.fix("open it with a newer nimtac"));
        }
        let skipped = number <= title_lines || self.remark.swallows(text);
        let parsed = if skipped { None } else { decoded.and_then(parse).transpose() };
        if let Some(Ok(Line { command: Command::Expect(_), .. })) = parsed
            && statement::is_result(text)
        {
            self.remark = if is_left_open(text) { Remark::Open } else { Remark::MayFollow };
        } else if parsed.is_some() {
            self.remark = Remark::Unexpected;
        }
        Ok(Some(ScriptLine { number, text, parsed }))
    }
}

impl Remark {
    fn swallows(&mut self, line: &str) -> bool {
        let inside = *self == Remark::Open || (*self == Remark::MayFollow && statement::starts_remark(line));
        if inside {
            *self = if line.contains([')', ']']) || line.trim().is_empty() {
                Remark::Unexpected
            } else {
                Remark::Open
            };
        }
        inside
    }
}

fn is_left_open(line: &str) -> bool {
    line.contains(['(', '[']) && !line.contains([')', ']'])
}

/// The lines above a statement's header, unless they already start a game as a script would.
fn count_title_lines(start: &str) -> usize {
    let starts_game = |line: &str| {
        matches!(
            parse(line),
            Ok(Some(Line { command: Command::New(_) | Command::Move(_) | Command::Load(_), .. }))
        )
    };
    let lines = start
        .split('\n')
        .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
        .take(LONGEST_TITLE);
    lines
        .take_while(|line| statement::starts_header(line) || !starts_game(line))
        .position(statement::starts_header)
        .unwrap_or(0)
}
