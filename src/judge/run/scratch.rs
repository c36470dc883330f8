//! Folders that are removed whatever a solution did to them.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        Scratch::within(&std::path::absolute(std::env::temp_dir())?)
    }

    pub fn subfolder(&self) -> io::Result<Scratch> {
        Scratch::within(&self.0)
    }

    fn within(parent: &Path) -> io::Result<Scratch> {
        Ok(Scratch(
            tempfile::Builder::new()
                .prefix("nimtac-")
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(parent)?
                .keep(),
        ))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.0).is_ok() {
            return;
        }
        // A solution may have taken away the permissions of its own folders.
        let mut folders = vec![self.0.clone()];
        while let Some(folder) = folders.pop() {
            _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            folders.extend(
                entries
                    .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                    .map(|entry| entry.path()),
            );
        }
        _ = fs::remove_dir_all(&self.0);
    }
}
