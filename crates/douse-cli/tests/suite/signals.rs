//! Searches that are interrupted, killed, or left without room to save.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{Folder, Outcome};

/// Far more work than any test waits for.
const ENDLESS: &str = "solve 95x95 --method transform --json --checkpoint work";

fn wait_until(is_ready: impl Fn() -> bool) {
    for _ in 0..6000 {
        if is_ready() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the search never got that far");
}

fn signalled(child: Child, signal: &str) -> Outcome {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
    Outcome::of(child)
}

#[test]
fn a_signal_gives_the_best_so_far() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let child = folder.start(ENDLESS);
        wait_until(|| folder.path("work").exists());
        let second = folder.run(ENDLESS);
        let outcome = signalled(child, signal);
        assert!(second.code == Some(2) && second.err.contains("another run"));
        assert_eq!(outcome.json(3)[0]["proven"], false);
        assert_eq!(folder.feed("verify -", &outcome.out).code, Some(0));
    }
}

#[test]
fn a_killed_search_resumes_to_the_same_plan() {
    let folder = Folder::new();
    let search = "solve 47x47 --method transform --no-symmetry --json";
    for threads in [1, 2] {
        let mut child =
            folder.start(&format!("{search} --checkpoint work --threads {threads} --time-limit {threads}0ms"));
        wait_until(|| folder.path("work").exists());
        if threads == 1 {
            child.kill().unwrap();
        }
        child.wait().unwrap();
    }
    let resumed = folder.run(&format!("{search} --checkpoint work --threads 3")).json(0);
    assert_eq!(resumed[0]["plan"], folder.run("solve 47x47 --json").json(0)[0]["plan"]);
}

#[test]
fn a_full_disk_keeps_the_last_save_and_the_search_goes_on() {
    let folder = Folder::new();
    let search = "solve 47x47 --method transform --no-symmetry --json --checkpoint work";
    folder.run(&format!("{search} --time-limit 1ms")).json(3);
    let saved = folder.read("work");

    // Under this limit a write fails part of the way through, as it does on a full disk.
    let mut command = Command::new("sh");
    command.args(["-c", &format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {search}"), env!("CARGO_BIN_EXE_douse")]);
    let child = command.current_dir(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let cramped = Outcome::of(child);
    assert!(cramped.err.contains("the last save is intact"), "{}", cramped.err);
    assert_eq!((folder.read("work"), folder.path("").read_dir().unwrap().count()), (saved, 1));
    assert_eq!(cramped.json(0)[0]["plan"], folder.run(search).json(0)[0]["plan"]);
}
