//! Pages to project or print.

use crate::history::pages::Page;
use std::io::{self, Write};

/// Stands within the first 512 bytes of every page, so that a later export may replace it.
pub const SIGNATURE: &str = "<!-- written by nimtac -->";

pub fn write(out: &mut dyn Write, _: &Page) -> io::Result<()> {
    out.write_all(SIGNATURE.as_bytes())
}
