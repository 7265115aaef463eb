//! The same work for each of many members, on every core, a few ahead of the one whose result is being read.
//!
//! One thread deals the members out, in runs. Workers take the runs in order, and the reader hears of them in that order.
//! These are threads of their own, as a member may itself use the pool, and hold a table's lock meanwhile.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::base::control::{Control, Observer};
use crate::base::error::{Error, Result};
use crate::base::threads::{cores, locked};

/// How long the reader waits between two looks at Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(30);
/// The runs that each worker may be ahead by.
const RUNS_AHEAD: usize = 4;
/// A run has one member for every so many before it, so that the first rows come soon and later ones cheaply.
const MEMBERS_TO_GROW: usize = 128;
const LONGEST_RUN: usize = 32;
/// As much as the main thread has, since members recur as deeply as any command.
const STACK_BYTES: usize = 8 << 20;

/// Some members, and where their results go.
type Run<M, T> = (Vec<M>, Sender<Result<T>>);
/// The results of one run.
type Results<T> = Receiver<Result<T>>;

/// The members of a sweep. The `Control` that they are given says when no more results are wanted.
pub trait Members: Send + Sync + 'static {
    type Member: Send + 'static;
    type Result: Send + 'static;

    /// Hands each member to `visit`, until it says `false`.
    fn each(&self, control: &Control, visit: &mut dyn FnMut(Self::Member) -> bool) -> Result<()>;

    /// The work for one.
    fn run(&self, member: Self::Member, control: &Control) -> Result<Self::Result>;
}

pub struct Sweep<T> {
    /// `None` once it has been stopped.
    runs: Option<Receiver<Results<T>>>,
    current: Option<Results<T>>,
    /// A result that has come, and is yet to be taken.
    ready: Option<Result<T>>,
    task: &'static str,
    done: u64,
    /// 0 if it is not known.
    total: u64,
    control: Control,
    is_over: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

struct Cancellation(Arc<AtomicBool>);

impl Observer for Cancellation {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Hands out the members until they end, or nobody listens.
fn deal<F: Members>(
    members: &F,
    control: &Control,
    work: &Sender<Run<F::Member, F::Result>>,
    order: &SyncSender<Results<F::Result>>,
) {
    let send = |run: Vec<F::Member>| {
        let (sender, results) = channel();
        order.send(results).is_ok() && work.send((run, sender)).is_ok()
    };
    let (mut run, mut count) = (Vec::new(), 0);
    let dealt = members.each(control, &mut |member| {
        run.push(member);
        count += 1;
        run.len() < (count / MEMBERS_TO_GROW).min(LONGEST_RUN) || send(std::mem::take(&mut run))
    });
    if let (true, Err(error)) = (send(run), dealt) {
        let (sender, results) = channel();
        // Neither fails unless the reader has gone.
        let _ = (sender.send(Err(error)), order.send(results));
    }
}

fn work<F: Members>(members: &F, control: &Control, runs: &Mutex<Receiver<Run<F::Member, F::Result>>>) {
    let next_run = || locked(runs).recv().ok();
    while let Some((run, results)) = next_run() {
        for member in run {
            if control.check().is_err() || results.send(members.run(member, control)).is_err() {
                return;
            }
        }
    }
}

impl<T> Sweep<T> {
    /// Progress is shown as `task`, out of `total` members if that is not 0.
    pub fn start(members: impl Members<Result = T>, task: &'static str, total: u64, control: &Control) -> Result<Self>
    where
        T: Send + 'static,
    {
        let ((order, runs), (dealt, queue)) = (sync_channel(RUNS_AHEAD * cores()), channel());
        let mut sweep = Self {
            runs: Some(runs),
            current: None,
            ready: None,
            task,
            done: 0,
            total,
            control: control.clone(),
            is_over: Arc::default(),
            threads: Vec::new(),
        };
        let stop = Control::new(Arc::new(Cancellation(sweep.is_over.clone())));
        let (members, queue) = (Arc::new(members), Arc::new(Mutex::new(queue)));
        let (dealer, dealers_stop) = (members.clone(), stop.clone());
        sweep.spawn(move || deal(&*dealer, &dealers_stop, &dealt, &order))?;
        for _ in 0..cores() {
            let (members, stop, queue) = (members.clone(), stop.clone(), queue.clone());
            sweep.spawn(move || work(&*members, &stop, &queue))?;
        }
        Ok(sweep)
    }

    fn spawn(&mut self, task: impl FnOnce() + Send + 'static) -> Result<()> {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(task);
        self.threads.push(thread.map_err(|cause| Error::io("start a thread", &cause))?);
        Ok(())
    }

    /// Waits a little for the next member, and says whether it has come, or the end has.
    pub fn has_next_soon(&mut self) -> bool {
        while self.ready.is_none() {
            let received = match (&self.current, &self.runs) {
                (Some(results), _) => results.recv_timeout(PATIENCE).map(|result| self.ready = Some(result)),
                (None, Some(runs)) => runs.recv_timeout(PATIENCE).map(|results| self.current = Some(results)),
                (None, None) => break,
            };
            match received {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) if self.current.take().is_some() => {}
                Err(RecvTimeoutError::Disconnected) => self.runs = None,
            }
        }
        true
    }

    /// The next result, or `None` after the last.
    pub fn next(&mut self) -> Result<Option<T>> {
        loop {
            self.control.tick(self.task, self.done, self.total)?;
            if self.has_next_soon() {
                break;
            }
        }
        self.done += 1;
        let next = self.ready.take().transpose()?;
        if next.is_none() {
            // A thread that has panicked has left its members out, which must not pass for the end.
            for thread in self.threads.drain(..) {
                thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause));
            }
        }
        Ok(next)
    }
}

impl<T> Drop for Sweep<T> {
    /// Waits for the members that are running to stop, so that none outlives its command.
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        (self.runs, self.current) = (None, None);
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
