//! The processes that play one level: its *main* process, and a *helper* for each idle job that has joined.
//!
//! A process is either at hand, or away on a thread that waits for its reply.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use pargate_levels::config::rules::Rules;
use pargate_solver::Limit;

use crate::error::{ModuleError, Thrown};
use crate::jobs::Job;
use crate::pool::ProcessPool;
use crate::process::{HostError, Process};
use crate::protocol::Reply;
use crate::usage::Usage;

/// The number of the main process. The helpers' numbers follow it.
pub(crate) const MAIN: usize = 0;
/// The gate merges all replies on one thread, which more processes than this would only wait for.
const MAX_WORKERS: usize = 32;
/// A level gets one more helper each time that it has run for this long, so that a short one starts no process.
const TIME_PER_HELPER: Duration = Duration::from_millis(100);

pub(crate) struct Workers<'a> {
    pool: &'a ProcessPool,
    rules: &'a Arc<Rules>,
    pub usage: Arc<Usage>,
    /// Each process that is at hand, by its number.
    processes: Vec<Option<Process>>,
    /// The job of each helper.
    jobs: Vec<Job<'a>>,
    /// Whether helpers may join.
    pub accepts_helpers: bool,
    /// How long the main process took to load. A helper takes as long, and the session cannot end meanwhile.
    loading_time: Duration,
    /// The channel that takes tasks to each worker's thread. The threads start with the first task.
    threads: Vec<Sender<ThreadTask>>,
    away: usize,
    sender: Sender<Returned>,
    receiver: Receiver<Returned>,
    /// Whether any request has failed in a way that it might not have without helpers.
    pub has_failed: bool,
}

/// What a worker's thread has done.
pub(crate) struct Answer {
    pub worker: usize,
    pub reply: Result<Reply, HostError>,
    pub time: Duration,
}

type ThreadTask = Box<dyn FnOnce() + Send>;

struct Returned {
    /// This is `None` if a new process did not load.
    process: Option<Process>,
    answer: Answer,
}

impl<'a> Workers<'a> {
    /// Creates workers that accept no helpers. Without a `main` process, [`start_main`](Self::start_main) takes one.
    pub fn new(pool: &'a ProcessPool, rules: &'a Arc<Rules>, usage: &Arc<Usage>, main: Option<Process>) -> Self {
        let (sender, receiver) = mpsc::channel();
        main.iter().for_each(|process| process.set_limit_check(Some(usage.limit_check())));
        Self {
            pool,
            rules,
            usage: Arc::clone(usage),
            loading_time: main.as_ref().map_or(Duration::ZERO, |process| process.loading_time),
            processes: vec![main],
            jobs: Vec::new(),
            accepts_helpers: false,
            threads: Vec::new(),
            away: 0,
            sender,
            receiver,
            has_failed: false,
        }
    }

    /// Takes a main process from the pool, unless there is one.
    pub fn start_main(&mut self) -> Result<(), HostError> {
        self.recall();
        if self.processes[MAIN].is_none() {
            let process = self.pool.take(self.rules).map_err(not_loaded)?;
            process.set_limit_check(Some(self.usage.limit_check()));
            self.processes[MAIN] = Some(process);
        }
        Ok(())
    }

    /// Returns a process that is at hand.
    pub fn process(&mut self, worker: usize) -> &mut Process {
        self.processes[worker].as_mut().expect("the process has loaded, and is not away")
    }

    /// Returns the main process. Any search must have ended, since the replies that it waits for are dropped.
    pub fn main(&mut self) -> &mut Process {
        self.recall();
        self.process(MAIN)
    }

    /// Returns every process, under the same condition as [`main`](Self::main).
    pub fn all(&mut self) -> impl Iterator<Item = &Process> {
        self.recall();
        self.processes.iter().flatten()
    }

    /// Takes the main process, which then does not go back to the pool.
    pub fn take_main(&mut self) -> Option<Process> {
        self.recall();
        self.processes[MAIN].take()
    }

    pub fn has_helpers(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Runs `task` with a worker's process on a thread. Its result comes from [`answer`](Self::answer).
    pub fn send(
        &mut self,
        worker: usize,
        task: impl FnOnce(&mut Process) -> Result<Reply, HostError> + Send + 'static,
    ) {
        let process = self.processes[worker].take().expect("the process has loaded, and is not away");
        self.spawn(worker, move || Ok(process), task);
    }

    /// Returns whether a search that has this many workers can get another now, and reserves its job if so.
    pub fn reserve_helper(&mut self, workers: usize) -> bool {
        if workers < self.processes.len() {
            return self.processes[workers].is_some();
        }
        let due = (TIME_PER_HELPER * workers as u32).max(self.loading_time);
        if !self.accepts_helpers || workers == MAX_WORKERS || self.usage.clock.elapsed() < due {
            return false;
        }
        self.jobs.extend(self.pool.jobs.take_spare());
        self.jobs.len() == workers
    }

    /// Sends a reserved helper its first request of a search, and starts its process if that is new.
    pub fn send_first(&mut self, helper: usize, request: Vec<u8>) {
        let task = move |process: &mut Process| process.ask_line(&request);
        if helper < self.processes.len() {
            return self.send(helper, task);
        }
        self.processes.push(None);
        let pending = self.pool.prepare(self.rules);
        let limit_check = self.usage.limit_check();
        let start = move || {
            let process = pending.and_then(|pending| pending.finish()).map_err(not_loaded)?;
            process.set_limit_check(Some(limit_check));
            Ok(process)
        };
        self.spawn(helper, start, task);
    }

    fn spawn(
        &mut self,
        worker: usize,
        start: impl FnOnce() -> Result<Process, HostError> + Send + 'static,
        task: impl FnOnce(&mut Process) -> Result<Reply, HostError> + Send + 'static,
    ) {
        self.away += 1;
        let sender = self.sender.clone();
        self.threads.resize_with(self.processes.len(), start_thread);
        _ = self.threads[worker].send(Box::new(move || {
            let started = Instant::now();
            let (reply, process) = match start() {
                Ok(mut process) => (task(&mut process), Some(process)),
                Err(error) => (Err(error), None),
            };
            _ = sender.send(Returned { process, answer: Answer { worker, reply, time: started.elapsed() } });
        }));
    }

    /// Returns the next answer. Without `waits`, or if no process is away, returns `None` if there is none yet.
    pub fn answer(&mut self, waits: bool) -> Option<Answer> {
        let returned = if waits && self.away > 0 { self.receiver.recv().ok() } else { self.receiver.try_recv().ok() };
        let Returned { process, answer } = returned?;
        self.away -= 1;
        self.processes[answer.worker] = process;
        Some(Answer { reply: self.noting_failure(answer.reply), ..answer })
    }

    /// Passes on a request's result, and sets [`has_failed`](Self::has_failed) if it calls for that.
    pub fn noting_failure<T>(&mut self, result: Result<T, HostError>) -> Result<T, HostError> {
        self.has_failed |= !matches!(result, Ok(_) | Err(HostError::Stopped(Limit::Timeout | Limit::Interrupted)));
        result
    }

    /// Waits until every process is at hand, and drops their replies.
    pub fn recall(&mut self) {
        while self.answer(true).is_some() {}
    }

    /// Gives every process back to the pool.
    pub fn release(&mut self) {
        self.recall();
        // The pool hands out the last process first, and the main one is the best warmed up.
        for process in self.processes.iter_mut().rev().filter_map(Option::take) {
            self.pool.give_back(self.rules, process);
        }
    }
}

impl Drop for Workers<'_> {
    fn drop(&mut self) {
        self.release();
    }
}

/// Starts a thread that runs each task that it is sent, and ends when the sender is dropped.
fn start_thread() -> Sender<ThreadTask> {
    let (sender, tasks) = mpsc::channel::<ThreadTask>();
    std::thread::spawn(move || tasks.into_iter().for_each(|task| task()));
    sender
}

fn not_loaded(error: ModuleError) -> HostError {
    match error {
        ModuleError::Stopped(limit) => HostError::Stopped(limit),
        error => HostError::Failed { thrown: Thrown::new(error.to_string()), at: None },
    }
}
