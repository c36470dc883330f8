//! The console's view of this machine.

use crate::console::host::Host;
use crate::games::fault::Fault;
use crate::language::lines::cause;
use std::fs::File;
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
}

pub fn open(path: &Path) -> Result<File, Fault> {
    match File::open(path) {
        Ok(_) if path.is_dir() => Err(unreadable(path, &Fault::new("it is a folder"))),
        opened => opened.map_err(|error| unreadable(path, &Fault::new(cause(&error)))),
    }
}

pub fn unreadable(path: &Path, reason: &Fault) -> Fault {
    reason
        .within(&format!("cannot read `{}`", crate::games::wording::excerpt_of(&path.to_string_lossy(), 200)))
}

impl Host for Machine {
    fn interrupt(&self) -> &AtomicBool {
        &self.interrupt
    }

    fn is_scripted(&self) -> bool {
        !self.at_prompt
    }
}
