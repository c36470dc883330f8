//! An untrusted process: started under limits, talked to without ever blocking, and always killed.

use super::census::Census;
use crate::judge::protocol::{LONGEST_REPLY, is_blank};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    self as system, Pid, PidfdFlags, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions,
};
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const CENSUS_INTERVAL: Duration = Duration::from_millis(15);
pub const MOST_PROCESSES: usize = 64;
const LARGEST_FILE: u64 = 64 << 20;
/// How much of each end of the error stream is kept.
const LOG_KEPT: usize = 4096;
/// A process that is runnable but gets no CPU for this many spells of patience is given up.
const STARVATION: u32 = 60;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    /// In bytes.
    pub memory: u64,
}

impl Limits {
    /// How long a process may be silent without using the CPU.
    pub fn patience(self) -> Duration {
        self.cpu.saturating_mul(2).max(Duration::from_secs(1))
    }
}

/// Why a process has nothing more to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    Idle,
    Flooded,
    Multiplied,
}

/// Whether standard output carries the protocol, or goes into the log with standard error.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Protocol,
    Log,
}

pub struct Process<'a> {
    pid: Pid,
    /// Wakes the wait when the process ends. Without it, on old kernels, the next census does.
    exit_signal: Option<OwnedFd>,
    input: Option<PipeWriter>,
    output: Option<PipeReader>,
    errors: Option<PipeReader>,
    unsent: Vec<u8>,
    unread: Vec<u8>,
    /// The start and the end of what it wrote to standard error.
    pub log: Vec<u8>,
    limits: Limits,
    census: Census,
    last_census: Instant,
    cpu: Duration,
    asleep: Duration,
    interrupt: &'a AtomicBool,
}

impl<'a> Process<'a> {
    pub fn start(
        mut command: Command,
        output: Output,
        limits: Limits,
        interrupt: &'a AtomicBool,
    ) -> io::Result<Self> {
        let ((their_input, input), (our_output, their_output), (errors, their_errors)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        command
            .stdin(their_input)
            .stdout(if output == Output::Log { their_errors.try_clone()? } else { their_output })
            .stderr(their_errors);
        [input.as_fd(), our_output.as_fd(), errors.as_fd()]
            .into_iter()
            .try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        confine(&mut command, limits);
        // It is reaped with its whole group when this value is dropped.
        let pid = Pid::from_child(&command.spawn()?);
        Ok(Process {
            pid,
            exit_signal: system::pidfd_open(pid, PidfdFlags::empty()).ok(),
            input: Some(input),
            output: Some(our_output),
            errors: Some(errors),
            unsent: Vec::new(),
            unread: Vec::new(),
            log: Vec::new(),
            limits,
            census: Census::of(pid),
            last_census: Instant::now(),
            cpu: Duration::ZERO,
            asleep: Duration::ZERO,
            interrupt,
        })
    }

    pub fn send(&mut self, text: &str) {
        self.unsent.extend_from_slice(text.as_bytes());
        self.feed();
    }

    /// A closed pipe is no verdict in itself: what the process said before may explain it.
    fn feed(&mut self) {
        match self.input.as_mut().filter(|_| !self.unsent.is_empty()).map(|input| input.write(&self.unsent)) {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error)) if error.kind() == ErrorKind::BrokenPipe => self.input = None,
            _ => {}
        }
    }

    /// The next line that is not blank. Lines written before an exit are delivered first.
    pub fn receive(&mut self) -> io::Result<Result<Vec<u8>, End>> {
        let (since, mut blanks, mut ending) = (Instant::now(), 0, None);
        self.asleep = Duration::ZERO;
        loop {
            let is_last = (ending.is_some() || self.output.is_none()) && !self.unread.is_empty();
            if let Some(len) = memchr::memchr(b'\n', &self.unread)
                .map(|end| end + 1)
                .or(is_last.then_some(self.unread.len()))
            {
                let line: Vec<u8> = self.unread.drain(..len).collect();
                if !is_blank(&line) {
                    return Ok(Ok(line));
                }
                blanks += len;
            } else if blanks + self.unread.len() > LONGEST_REPLY {
                return Ok(Err(End::Flooded));
            } else if let Some(end) = ending {
                return Ok(Err(end));
            } else {
                match self.step(since)? {
                    Some(end @ (End::Exited(_) | End::Signalled(_))) => ending = Some(end),
                    Some(end) => return Ok(Err(end)),
                    None => {}
                }
            }
        }
    }

    /// Closes the input and waits for the end, discarding any further output.
    pub fn finish(&mut self) -> io::Result<End> {
        let since = Instant::now();
        (self.input, self.asleep) = (None, Duration::ZERO);
        loop {
            self.unread.clear();
            if let Some(end) = self.step(since)? {
                return Ok(end);
            }
        }
    }

    /// Waits briefly for anything to happen, and moves what bytes it can.
    fn step(&mut self, since: Instant) -> io::Result<Option<End>> {
        let readable = [
            self.output.as_ref().map(AsFd::as_fd),
            self.errors.as_ref().map(AsFd::as_fd),
            self.exit_signal.as_ref().map(AsFd::as_fd),
        ];
        let writable = self
            .input
            .as_ref()
            .filter(|_| !self.unsent.is_empty())
            .map(|input| PollFd::new(input, PollFlags::OUT));
        let mut waits: Vec<PollFd> = readable
            .into_iter()
            .flatten()
            .map(|pipe| PollFd::from_borrowed_fd(pipe, PollFlags::IN))
            .chain(writable)
            .collect();
        // A signal only ends the wait early.
        _ = poll(&mut waits, Timespec::try_from(CENSUS_INTERVAL).ok().as_ref());
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(ErrorKind::Interrupted.into());
        }
        // The exit is checked first, so that the reads below see all that came before it.
        let exit = system::waitid(
            WaitId::Pid(self.pid),
            WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
        )?;
        let exit = exit.map(|status| {
            status
                .terminating_signal()
                .map_or_else(|| End::Exited(status.exit_status().unwrap_or(0)), End::Signalled)
        });
        self.feed();
        drain(&mut self.output, &mut self.unread);
        drain(&mut self.errors, &mut self.log);
        if self.log.len() > 2 * LOG_KEPT {
            self.log.drain(LOG_KEPT..self.log.len() - LOG_KEPT);
        }
        Ok(self.check_limits(since).or(exit))
    }

    fn check_limits(&mut self, since: Instant) -> Option<End> {
        let elapsed = Some(self.last_census.elapsed()).filter(|&elapsed| elapsed >= CENSUS_INTERVAL)?;
        let usage = self.census.take();
        if !usage.is_busy && usage.cpu == self.cpu {
            self.asleep += elapsed;
        }
        (self.cpu, self.last_census) = (usage.cpu, Instant::now());
        let breaches = [
            (usage.processes.len() > MOST_PROCESSES, End::Multiplied),
            (usage.memory > self.limits.memory, End::OutOfMemory),
            (usage.cpu > self.limits.cpu, End::OutOfTime),
            (
                self.asleep > self.limits.patience()
                    || since.elapsed() > self.limits.patience().saturating_mul(STARVATION),
                End::Idle,
            ),
        ];
        breaches.into_iter().find_map(|(is_breached, end)| is_breached.then_some(end))
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // The leader is not reaped yet, so its number cannot have passed to another group.
        _ = system::kill_process_group(self.pid, Signal::KILL);
        while matches!(system::waitpgid(self.pid, WaitOptions::empty()), Ok(_) | Err(rustix::io::Errno::INTR))
        {
        }
    }
}

/// Takes up to a pipe's capacity, and forgets the pipe at its end.
fn drain(pipe: &mut Option<PipeReader>, bytes: &mut Vec<u8>) {
    let capacity = 64 << 10;
    if pipe
        .as_mut()
        .is_some_and(|pipe| pipe.take(capacity).read_to_end(bytes).is_ok_and(|len| (len as u64) < capacity))
    {
        *pipe = None;
    }
}

#[expect(unsafe_code, reason = "a session and limits can be set only between fork and exec")]
fn confine(command: &mut Command, limits: Limits) {
    // The CPU limit here is a backstop, in case the judge itself is killed.
    let caps = [
        (Resource::Core, 0),
        (Resource::Fsize, LARGEST_FILE),
        (Resource::Cpu, limits.cpu.as_secs().saturating_add(5)),
    ];
    let caps = caps
        .map(|(resource, cap)| (resource, Some(cap.min(system::getrlimit(resource).maximum.unwrap_or(cap)))));
    let prepare = move || {
        // A session of its own has no terminal to type into, and is one group to kill.
        system::setsid()?;
        system::set_parent_process_death_signal(Some(Signal::KILL))?;
        Ok(caps.iter().try_for_each(|&(resource, cap)| {
            system::setrlimit(resource, Rlimit { current: cap, maximum: cap })
        })?)
    };
    // SAFETY: the closure only makes system calls; it takes no lock and allocates nothing.
    unsafe { command.pre_exec(prepare) };
}

/// While this lives, orphans become our children. When it ends, every descendant is killed, even
/// one that left its process group.
pub struct Reaper;

impl Reaper {
    pub fn adopt_orphans() -> Reaper {
        _ = system::set_child_subreaper(Some(system::getpid()));
        Reaper
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        let us = system::getpid();
        // This fails once no child is left, which is usually at once.
        while system::waitid(
            WaitId::All,
            WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
        )
        .is_ok()
        {
            // Whatever is in our own session was started by the shell, not by a solution.
            let strays = Census::of(us).take().outside_session_of(us);
            let killed: Vec<Pid> =
                strays.into_iter().filter(|&pid| system::kill_process(pid, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                break;
            }
            killed.into_iter().for_each(|pid| _ = system::waitpid(Some(pid), WaitOptions::empty()));
        }
    }
}
