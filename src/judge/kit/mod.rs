//! The starter kit.

use super::Bundled;

pub fn files() -> Vec<Bundled> {
    Vec::new()
}
