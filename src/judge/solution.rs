//! What is judged: source files, a folder of them, or a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Any other file in a class's folder may be a pupil's work, so passing it over is reported.
const NOT_SOLUTIONS: [&str; 8] = ["csv", "h", "in", "md", "nimtac", "o", "ppu", "txt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Pascal,
    Python,
}

impl Language {
    /// Letter case is ignored: `NIM.C` from DOS is C, though gcc would take it for C++.
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Some(Language::C),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "pas" | "pp" | "dpr" => Some(Language::Pascal),
            "py" => Some(Language::Python),
            _ => None,
        }
    }
}

pub struct Solution {
    pub name: String,
    pub entry: Entry,
}

pub enum Entry {
    Source(PathBuf, Language),
    /// A program and its arguments.
    Program(Vec<OsString>),
}

/// What a class's folder holds.
#[derive(Default)]
pub struct Class {
    pub solutions: Vec<Solution>,
    /// Files that were not judged, each with the reason.
    pub passed_over: Vec<String>,
}

impl Class {
    /// Adds the solutions in a folder and below it, named by their paths from `base`.
    pub fn gather(&mut self, folder: &Path, base: &Path) -> std::io::Result<()> {
        let mut entries = std::fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(|entry| entry.file_name());
        for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
            let (path, kind) = (entry.path(), entry.file_type()?);
            let name = path.strip_prefix(base).unwrap_or(&path).to_string_lossy().into_owned();
            match Language::of(&path) {
                _ if kind.is_dir() => self.gather(&path, base)?,
                None if path.extension().is_none_or(|extension| {
                    NOT_SOLUTIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
                }) => {}
                None => self.passed_over.push(format!("`{name}` is not a .c, .cpp, .pas or .py file")),
                // A link could name one of the coach's files, which a compiler's message would quote.
                Some(_) if !kind.is_file() => {
                    self.passed_over.push(format!("`{name}` is a link or a special file"))
                }
                Some(_) if path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("check")) => {
                    self.passed_over.push(format!("`{name}` is taken for the kit's CHECK module"));
                }
                Some(language) => {
                    self.solutions.push(Solution { name, entry: Entry::Source(path, language) })
                }
            }
        }
        Ok(())
    }
}
