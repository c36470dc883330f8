//! The console's only way to the outside.

use std::sync::atomic::AtomicBool;

pub trait Host {
    /// Raised by Ctrl-C to cancel a search.
    fn interrupt(&self) -> &AtomicBool;

    /// Whether the command comes from a script, whose author could not see the computer's replies.
    fn is_scripted(&self) -> bool;
}
