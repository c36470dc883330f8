//! The olympiad: its tests, the jury, the protocol, the starter kit and the problem package.

pub mod case;
pub mod jury;
pub mod kit;
pub mod package;
pub mod player;
pub mod protocol;
mod splitmix;
pub mod verdict;

/// A file of the kit or the package.
pub struct Bundled {
    /// Relative to the bundle's folder, with forward slashes.
    pub path: String,
    pub content: String,
    pub executable: bool,
}
