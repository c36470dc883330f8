//! The console's view of this machine.

use super::files;
use super::progress::Progress;
use crate::console::host::{Content, Host};
use crate::games::fault::Fault;
use crate::history::pages::Page;
use crate::render::page;
use crate::render::style::printable;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Default)]
pub struct Machine {
    pub interrupt: Arc<AtomicBool>,
    /// The folder of the script being run, against which file names are resolved.
    pub folder: PathBuf,
    /// Whether a person typed the command being run.
    pub at_prompt: bool,
    pub force: bool,
    /// Whether a person is watching, and can press a key.
    pub attended: bool,
    pub progress: Progress,
}

impl Machine {
    /// From now on Ctrl-C raises the flag instead of ending the program.
    pub fn catch_interrupts(&self) {
        // Where no handler can be installed, Ctrl-C keeps its usual meaning.
        _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&self.interrupt));
    }

    pub fn resolve(&self, name: &str) -> PathBuf {
        match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((inside, home)) => home.join(inside),
            None => self.folder.join(name),
        }
    }

    /// Fails if the file is someone else's and the user does not agree to lose it.
    pub fn check_replaceable(&self, path: &Path) -> Result<(), Fault> {
        let problem = format!("`{}` exists and nimtac did not write it", path.display());
        if self.force || !files::is_foreign(path) || (self.at_prompt && confirm(&problem)) {
            return Ok(());
        }
        Err(Fault::new(format!("{problem}, so it was left alone"))
            .fix("choose another name, or start nimtac with `--force`"))
    }
}

fn confirm(problem: &str) -> bool {
    let question = format!("{}. Overwrite it? [y/N] ", printable(problem));
    // A line editor, so that Ctrl-C declines instead of waiting for Enter.
    _ = io::stdout().flush();
    let answer = rustyline::DefaultEditor::new().and_then(|mut editor| editor.readline(&question));
    answer.is_ok_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

impl Host for Machine {
    fn interrupt(&self) -> &AtomicBool {
        &self.interrupt
    }

    fn is_scripted(&self) -> bool {
        !self.at_prompt
    }

    fn read(&self, name: &str) -> Result<Box<dyn Read>, Fault> {
        Ok(Box::new(files::open(&self.resolve(name))?))
    }

    fn write(&self, name: &str, content: Content) -> Result<(), Fault> {
        let path = self.resolve(name);
        self.check_replaceable(&path)?;
        files::write(&path, content)
    }

    fn export(&self, name: &str, page: &Page) -> Result<(), Fault> {
        self.write(name, &|out| page::write(out, page))
    }

    fn can_wait(&self) -> bool {
        self.attended
    }

    fn progress(&self, text: &str) {
        self.progress.show(text);
    }
}
