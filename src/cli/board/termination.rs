//! Holds `kill` off while the board has the terminal, which would otherwise be left unusable.

use signal_hook::consts::SIGTERM;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

struct Flags {
    is_immediate: Arc<AtomicBool>,
    is_pending: Arc<AtomicBool>,
}

/// Registered for good, since removing a handler would not bring the default action back.
static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { is_immediate: Arc::new(true.into()), is_pending: Arc::default() };
    _ = signal_hook::flag::register_conditional_default(SIGTERM, Arc::clone(&flags.is_immediate))
        .and_then(|_| signal_hook::flag::register(SIGTERM, Arc::clone(&flags.is_pending)));
    flags
});

/// A signal that arrives during the work ends the program after it.
pub fn postponed<T>(work: impl FnOnce() -> T) -> T {
    FLAGS.is_immediate.store(false, Ordering::SeqCst);
    let outcome = work();
    FLAGS.is_immediate.store(true, Ordering::SeqCst);
    if is_pending() {
        _ = signal_hook::low_level::emulate_default_handler(SIGTERM);
    }
    outcome
}

pub fn is_pending() -> bool {
    FLAGS.is_pending.load(Ordering::SeqCst)
}
