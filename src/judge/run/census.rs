//! What a process and all its descendants use, from `/proc`.
//!
//! Resource limits alone would not do: they bind each process separately, count whole seconds,
//! and turn a lack of memory into a crash that cannot be told from any other.

use rustix::process::Pid;
use std::collections::HashSet;
use std::fs;
use std::time::Duration;

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether any process is running or waiting for a core or the disk.
    pub is_busy: bool,
    pub processes: Vec<Member>,
}

pub struct Member {
    pid: Pid,
    session: i32,
}

impl Usage {
    /// The processes in another session than this one's.
    ///
    /// Not by `getsid`: a session that began outside the container, or with `init`, has the number
    /// 0, and rustix panics on it.
    pub fn outside_session_of(&self, pid: Pid) -> Vec<Pid> {
        let Some(home) = self.processes.iter().find(|member| member.pid == pid) else { return Vec::new() };
        self.processes
            .iter()
            .filter(|member| member.session != home.session)
            .map(|member| member.pid)
            .collect()
    }
}

pub struct Census {
    root: i32,
    /// Processes seen to be unrelated, which need no second look.
    strangers: HashSet<i32>,
}

struct Record {
    pid: i32,
    parent: i32,
    session: i32,
    is_busy: bool,
    ticks: u64,
    pages: u64,
}

impl Census {
    pub fn of(root: Pid) -> Census {
        Census { root: root.as_raw_nonzero().get(), strangers: HashSet::new() }
    }

    pub fn take(&mut self) -> Usage {
        let pids = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let mut others: Vec<Record> =
            pids.filter(|pid| !self.strangers.contains(pid)).filter_map(record).collect();
        let (mut usage, mut family) = (Usage::default(), HashSet::from([self.root]));
        let (mut ticks, mut pages) = (0, 0);
        loop {
            let is_kin = |record: &mut Record| {
                record.pid == self.root || record.session == self.root || family.contains(&record.parent)
            };
            let generation: Vec<Record> = others.extract_if(.., is_kin).collect();
            if generation.is_empty() {
                break;
            }
            for record in generation {
                family.insert(record.pid);
                (ticks, pages) = (ticks + record.ticks, pages + record.pages);
                usage.is_busy |= record.is_busy;
                usage.memory = usage.memory.max(peak_memory(record.pid).unwrap_or(0));
                usage
                    .processes
                    .extend(Pid::from_raw(record.pid).map(|pid| Member { pid, session: record.session }));
            }
        }
        // A process whose parent died during the scan may yet turn out to be kin.
        let known: HashSet<i32> = others.iter().map(|record| record.pid).chain([0]).collect();
        let settled: Vec<i32> = others
            .iter()
            .filter(|record| known.contains(&record.parent) || self.strangers.contains(&record.parent))
            .map(|record| record.pid)
            .collect();
        self.strangers.extend(settled);
        usage.cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        usage.memory = usage.memory.max(pages * rustix::param::page_size() as u64);
        usage
    }
}

fn record(pid: i32) -> Option<Record> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The name in brackets may hold anything. The fields after it are numbered from 3 in proc(5).
    let fields: Vec<&str> = std::str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..])
        .ok()?
        .split_ascii_whitespace()
        .collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Record {
        pid,
        is_busy: matches!(*fields.first()?, "R" | "D"),
        parent: field(4)? as i32,
        session: field(6)? as i32,
        // Its own user and system time, then that of the children it has waited for.
        ticks: (14..=17).map(field).sum::<Option<u64>>()?,
        pages: field(24)?,
    })
}

fn peak_memory(pid: i32) -> Option<u64> {
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kibibytes: u64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kibibytes << 10)
}
