//! The progress bar, which appears on a terminal once work has lasted a moment.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressStyle};

/// Shorter work shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);

const HOW_TO_STOP: &str = "Ctrl-C stops with what is known so far";

#[derive(Default)]
pub struct ProgressBar {
    /// When the first task since the last result was reported.
    busy_since: Option<Instant>,
    task: Option<Task>,
    bar: Option<indicatif::ProgressBar>,
}

struct Task {
    name: String,
    /// When it was first reported, and how far along it was. A resumed search does not start from 0.
    first: (Instant, u64),
    done: u64,
    total: u64,
}

impl ProgressBar {
    pub fn update(&mut self, name: &str, done: u64, total: u64) {
        match &mut self.task {
            Some(task) if task.name == name && task.total == total && done >= task.first.1 => {
                task.done = task.done.max(done)
            }
            _ => {
                self.busy_since.get_or_insert_with(Instant::now);
                self.task = Some(Task { name: name.to_owned(), first: (Instant::now(), done), done, total });
            }
        }
    }

    pub fn draw(&mut self) {
        let Some(task) =
            self.task.as_ref().filter(|_| self.busy_since.is_some_and(|since| since.elapsed() > QUIET_TIME))
        else {
            return;
        };
        let template =
            if task.total == 0 { "{spinner} {prefix} {msg}" } else { "{prefix} [{bar:30}] {percent}% {msg}" };
        let bar = self.bar.get_or_insert_with(|| indicatif::ProgressBar::new(0));
        bar.set_style(ProgressStyle::with_template(template).expect("a fixed template").progress_chars("=> "));
        bar.update(|state| {
            state.set_len(task.total);
            state.set_pos(task.done);
        });
        bar.set_prefix(task.name.clone());
        bar.set_message(match task.time_left() {
            Some(left) => format!("{} left; {HOW_TO_STOP}", HumanDuration(left)),
            None => HOW_TO_STOP.to_owned(),
        });
    }

    /// Takes the bar off the screen, so that a result can be printed.
    pub fn clear(&mut self) {
        if let Some(bar) = std::mem::take(self).bar {
            bar.finish_and_clear();
        }
    }
}

impl Task {
    fn time_left(&self) -> Option<Duration> {
        let (since, steps) = (self.first.0.elapsed(), self.done - self.first.1);
        Duration::try_from_secs_f64(since.as_secs_f64() * self.total.checked_sub(self.done)? as f64 / steps as f64).ok()
    }
}
