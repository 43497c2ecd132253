//! Shares independent tasks among threads.

use std::sync::Mutex;

use crate::{IS_BROWSER, Limits, Refusal};

/// Hands out `tasks` in order, with one thread for each of `workers`, which is that thread's scratch space.
/// One worker spawns no thread. The stop signal is polled before each task, and a refusal ends the handing out.
pub(crate) fn share_out<Task, Worker: Send>(
    tasks: impl Iterator<Item = Task> + Send,
    workers: &mut [Worker],
    limits: &Limits,
    work: impl Fn(Task, &mut Worker) -> Result<(), Refusal> + Sync,
) -> Result<(), Refusal> {
    let queue = Mutex::new((tasks, Ok(())));
    let lock = || queue.lock().expect("no thread panics in the queue");
    let take = || match &mut *lock() {
        (tasks, Ok(())) => tasks.next(),
        (_, Err(_)) => None,
    };
    let serve = |worker: &mut Worker| {
        while let Some(task) = take() {
            if let Err(refusal) = limits.check().and_then(|()| work(task, worker)) {
                lock().1 = Err(refusal);
            }
        }
    };
    match workers.split_first_mut().expect("at least one worker") {
        (only, []) => serve(only),
        (first, _) if IS_BROWSER => serve(first),
        (first, others) => std::thread::scope(|scope| {
            for worker in others {
                // If the system has no more threads, those that it gave do the work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || serve(worker));
            }
            serve(first);
        }),
    }
    lock().1.clone()
}
