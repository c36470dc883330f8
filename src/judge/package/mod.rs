//! The problem package.

use super::Bundled;
use super::case::Case;

pub fn files(_: &[Case]) -> Vec<Bundled> {
    Vec::new()
}
