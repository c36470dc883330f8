//! Runs a program under bubblewrap, where it sees the system and little else.

use crate::language::lines::cause;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SYSTEM_FOLDERS: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/// The entries of `/etc` that linkers and language runtimes need start with these.
const SYSTEM_SETTINGS: [&str; 4] = ["ld.so.cache", "alternatives", "fpc", "java"];
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// A command line, and the files beyond the system's that it may read.
#[derive(Clone)]
pub struct Program {
    pub arguments: Vec<OsString>,
    pub visible: Vec<PathBuf>,
}

impl Program {
    /// A program installed outside the system's folders brings its `lib` folder along.
    pub fn at(path: PathBuf) -> Program {
        let mut visible = Vec::new();
        for place in [Some(path.clone()), path.canonicalize().ok()]
            .into_iter()
            .flatten()
            .filter(|place| !is_system(place))
        {
            let prefix = place.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
            let support = prefix
                .into_iter()
                .flat_map(|prefix| ["lib", "libexec", "include", "pyvenv.cfg"].map(|name| prefix.join(name)));
            visible.extend(support.filter(|path| path.exists()).chain([place.clone()]));
        }
        visible.dedup();
        Program { arguments: vec![path.into()], visible }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Program {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Adds a file as an argument, and makes it visible.
    pub fn with_file(mut self, file: PathBuf) -> Program {
        self.visible.extend(Some(file.clone()).filter(|file| !is_system(file)));
        self.with([file])
    }
}

fn is_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// Looks a program up in `PATH`. The system's copy is preferred, since a version manager's
/// stand-in in the home folder cannot work inside the sandbox.
pub fn locate(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    let name = Path::new(&name);
    let folders: Vec<PathBuf> = if name.components().count() > 1 {
        vec![".".into()]
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).collect()
    };
    let is_runnable = |path: &PathBuf| {
        path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
    };
    folders
        .iter()
        .filter_map(|folder| std::path::absolute(folder.join(name)).ok())
        .filter(is_runnable)
        .min_by_key(|path| !is_system(path))
}

pub struct Sandbox {
    /// The start of every command line, or nothing when the sandbox is off.
    wrapper: Vec<OsString>,
}

impl Sandbox {
    pub fn off() -> Sandbox {
        Sandbox { wrapper: Vec::new() }
    }

    /// Tries bubblewrap out. An error says why it does not work here.
    pub fn detect() -> Result<Sandbox, String> {
        let bwrap = locate("bwrap").ok_or("bubblewrap is not installed (`sudo apt install bubblewrap`)")?;
        let mut wrapper = vec![bwrap.into_os_string()];
        wrapper.extend(
            "--unshare-all --die-with-parent --cap-drop ALL --proc /proc --dev /dev"
                .split(' ')
                .map(OsString::from),
        );
        let entries = std::fs::read_dir("/etc").into_iter().flatten().flatten();
        let settings = entries.filter(|entry| {
            SYSTEM_SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
        });
        for path in SYSTEM_FOLDERS
            .map(PathBuf::from)
            .into_iter()
            .chain(settings.map(|entry| entry.path()))
            .filter(|path| path.exists())
        {
            wrapper.extend(match path.read_link() {
                Ok(target) => ["--symlink".into(), target.into(), path.into()],
                Err(_) => ["--ro-bind".into(), path.clone().into(), path.into()],
            });
        }
        let mut trial = Command::new(&wrapper[0]);
        let outcome =
            trial.args(&wrapper[1..]).arg("true").env("PATH", SYSTEM_PATH).stdin(Stdio::null()).output();
        match outcome.map_err(|error| format!("bubblewrap does not start: {}", cause(&error)))? {
            outcome if outcome.status.success() => Ok(Sandbox { wrapper }),
            outcome => Err(format!(
                "bubblewrap does not work here: {}",
                String::from_utf8_lossy(&outcome.stderr).trim()
            )),
        }
    }

    pub fn is_on(&self) -> bool {
        !self.wrapper.is_empty()
    }

    /// The program at work in `folder`, which in the sandbox is its `/tmp` and all that it can write.
    pub fn command(&self, program: &Program, folder: &Path) -> Command {
        let Some((bwrap, options)) = self.wrapper.split_first() else {
            let mut command = Command::new(&program.arguments[0]);
            command.args(&program.arguments[1..]).current_dir(folder).env("TMPDIR", folder);
            return command;
        };
        let mut command = Command::new(bwrap);
        command.args(options).arg("--bind").arg(folder).arg("/tmp");
        for path in &program.visible {
            command.arg("--ro-bind").arg(path).arg(path);
        }
        command
            .args(["--remount-ro", "/", "--remount-ro", "/dev", "--chdir", "/tmp", "--"])
            .args(&program.arguments);
        command.env_clear().envs([("PATH", SYSTEM_PATH), ("HOME", "/tmp"), ("LANG", "C.UTF-8")]);
        command
    }
}
