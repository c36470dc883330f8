//! Turns a solution into a program. Compilers run under the same confinement as solutions.

use super::Contest;
use super::process::{End, Limits, Output, Process};
use super::sandbox::{Program, locate};
use super::scratch::Scratch;
use crate::games::wording::excerpt_of;
use crate::judge::solution::{Entry, Language, Solution};
use crate::language::lines::cause;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

const HEADER: &str = include_str!("../check/check.h");
const C_CLIENT: &str = include_str!("../check/check.c");
const PASCAL_CLIENT: &str = include_str!("../check/check.pas");

const COMPILER_LIMITS: Limits = Limits { cpu: Duration::from_secs(15), memory: 1 << 30 };
const LARGEST_SOURCE: u64 = 8 << 20;
const MESSAGE_LINES: usize = 12;

/// The outer error is the judge's own; the inner one is the solution's `compile-error`.
type Built<T> = io::Result<Result<T, String>>;

/// The compiler or interpreter, or how to get it.
fn tool(language: Language) -> Result<Program, String> {
    let (names, title, package): (&[&str], _, _) = match language {
        Language::C => (&["gcc", "cc"], "the C compiler", "gcc"),
        Language::Cpp => (&["g++", "c++"], "the C++ compiler", "g++"),
        Language::Pascal => (&["fpc"], "the Free Pascal compiler", "fp-compiler"),
        Language::Python => (&["python3"], "the Python interpreter", "python3"),
    };
    let missing = || {
        format!(
            "{title} `{}` is not installed; on Debian or Ubuntu, run `sudo apt install {package}`",
            names[0]
        )
    };
    names.iter().find_map(locate).map(Program::at).ok_or_else(missing)
}

pub fn missing_tools(solutions: &[Solution]) -> Vec<String> {
    let is_used = |wanted: &Language| {
        solutions
            .iter()
            .any(|solution| matches!(solution.entry, Entry::Source(_, language) if language == *wanted))
    };
    let is_absent = |words: &[OsString]| locate(&words[0]).is_none().then(|| no_program(&words[0]));
    let programs = solutions.iter().filter_map(|solution| {
        if let Entry::Program(words) = &solution.entry { is_absent(words) } else { None }
    });
    let languages =
        [Language::C, Language::Cpp, Language::Pascal, Language::Python].into_iter().filter(is_used);
    languages.filter_map(|language| tool(language).err()).chain(programs).collect()
}

fn no_program(name: &OsString) -> String {
    let name = name.to_string_lossy();
    let advice = if name.contains('/') {
        "check the path, and that the file is executable"
    } else {
        "one in this folder needs `./` before its name"
    };
    format!("there is no program `{name}` to run; {advice}")
}

pub struct Builder<'a> {
    contest: &'a Contest<'a>,
    scratch: &'a Scratch,
    /// The strong CHECK as an archive, built once. The linker takes it only if it is called.
    archive: Mutex<Option<Result<Vec<u8>, String>>>,
    /// The folders of the built programs.
    kept: Mutex<Vec<Scratch>>,
}

impl<'a> Builder<'a> {
    pub fn new(contest: &'a Contest, scratch: &'a Scratch) -> Self {
        Builder { contest, scratch, archive: Mutex::new(None), kept: Mutex::default() }
    }

    pub fn build(&self, solution: &Solution) -> Built<Program> {
        match &solution.entry {
            Entry::Program(words) => Ok(named_program(words)),
            Entry::Source(path, language) => {
                match tool(*language).and_then(|tool| Ok((tool, read_source(path)?))) {
                    Ok((tool, source)) => {
                        let folder = self.scratch.subfolder()?;
                        let program = self.compile(tool, &source, *language, folder.path());
                        self.kept.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).push(folder);
                        program
                    }
                    Err(message) => Ok(Err(message)),
                }
            }
        }
    }

    /// The source is copied under a plain name, so that its own cannot pass for an option.
    fn compile(&self, tool: Program, source: &[u8], language: Language, folder: &Path) -> Built<Program> {
        let put = |name: &str, content: &[u8]| std::fs::write(folder.join(name), content);
        let compiler = match language {
            Language::Python => {
                return put("solution.py", source).map(|()| Ok(tool.with_file(folder.join("solution.py"))));
            }
            Language::Pascal => {
                put("main.pas", source)?;
                put("check.pas", PASCAL_CLIENT.as_bytes())?;
                tool.with(["-O2", "-l-", "-v0", "-ve", "-osolution", "main.pas"])
            }
            Language::C | Language::Cpp => {
                let name = if language == Language::C { "solution.c" } else { "solution.cpp" };
                put(name, source)?;
                ["check.h", "CHECK.H", "Check.h", "CHECK.h"]
                    .iter()
                    .try_for_each(|spelling| put(spelling, HEADER.as_bytes()))?;
                match self.check_archive(&tool)? {
                    Ok(archive) => put("libcheck.a", &archive)?,
                    Err(message) => return Ok(Err(message)),
                }
                tool.with(["-O2", "-w", "-I.", "-o", "solution", name, "libcheck.a", "-lm"])
            }
        };
        let program = folder.join("solution");
        let is_program = |()| {
            if program.is_file() {
                Ok(Program::at(program))
            } else {
                Err("this is a unit or a library, not a program".to_owned())
            }
        };
        Ok(self.run(&compiler, folder)?.and_then(is_program))
    }

    fn check_archive(&self, compiler: &Program) -> Built<Vec<u8>> {
        let mut archive = self.archive.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(built) = &*archive {
            return Ok(built.clone());
        }
        let folder = self.scratch.subfolder()?;
        std::fs::write(folder.path().join("check.h"), HEADER)?;
        std::fs::write(folder.path().join("check.c"), C_CLIENT)?;
        let mut built =
            self.run(&compiler.clone().with(["-O1", "-w", "-c", "-x", "c", "check.c"]), folder.path())?;
        if built.is_ok() {
            built = match locate("ar") {
                Some(archiver) => self.run(&Program::at(archiver).with(["rcs", "libcheck.a", "check.o"]), folder.path())?,
                None => Err("the archiver `ar` is not installed; on Debian or Ubuntu, run `sudo apt install binutils`".to_owned()),
            };
        }
        let built = built
            .and_then(|()| std::fs::read(folder.path().join("libcheck.a")).map_err(|error| cause(&error)));
        Ok(archive
            .insert(built.map_err(|message| format!("the judge's CHECK did not compile: {message}")))
            .clone())
    }

    fn run(&self, compiler: &Program, folder: &Path) -> Built<()> {
        let mut command = self.contest.sandbox.command(compiler, folder);
        command.env("LC_ALL", "C");
        let mut process = Process::start(command, Output::Log, COMPILER_LIMITS, self.contest.interrupt)?;
        Ok(match process.finish()? {
            End::Exited(0) => Ok(()),
            End::OutOfTime | End::Idle => Err("the compiler took too long".to_owned()),
            End::OutOfMemory => Err("the compiler used more than 1 GiB of memory".to_owned()),
            _ => {
                let log = String::from_utf8_lossy(&process.log);
                Err(log
                    .lines()
                    .take(MESSAGE_LINES)
                    .map(|line| excerpt_of(line, 200))
                    .collect::<Vec<_>>()
                    .join("\n"))
            }
        })
    }
}

/// Arguments that name files become absolute, since the program runs in a scratch folder.
fn named_program(words: &[OsString]) -> Result<Program, String> {
    let program = Program::at(locate(&words[0]).ok_or_else(|| no_program(&words[0]))?);
    Ok(words[1..].iter().fold(program, |program, word| {
        match std::path::absolute(word).ok().filter(|path: &PathBuf| path.exists()) {
            Some(file) => program.with_file(file),
            None => program.with([word]),
        }
    }))
}

/// Reads a source file, undoing what Notepad and DOS editors do that compilers reject.
fn read_source(path: &Path) -> Result<Vec<u8>, String> {
    let mut source = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(LARGEST_SOURCE + 1).read_to_end(&mut source));
    if read.map_err(|error| format!("cannot read the file: {}", cause(&error)))? as u64 > LARGEST_SOURCE {
        return Err("the file is over the limit of 8 MiB".to_owned());
    }
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&source) {
        source = encoding.decode(&source).0.into_owned().into_bytes();
    }
    let padding = source.iter().rev().take_while(|&&byte| byte == 0x1a || byte.is_ascii_whitespace()).count();
    source.truncate(source.len() - padding);
    source.push(b'\n');
    Ok(source)
}
