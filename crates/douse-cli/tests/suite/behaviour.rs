//! Exit codes, files, streams and messages.

use std::io::Read;

use serde_json::json;

use crate::support::{Folder, Outcome};

#[test]
fn bad_input_gets_exit_2_with_its_cause_and_place() {
    let folder = Folder::new();
    folder.write("short.txt", "101\n010\n11\n");
    folder.write("cut.pbm", b"P4 64 64\nabc");
    folder.write("deep.json", "[".repeat(100_000));
    folder.write("two.txt", "11/11\n10/01\n");
    let cases = [
        ("solve short.txt", "short.txt, line 3"),
        ("solve cut.pbm", "cut.pbm"),
        ("solve deep.json", "deep.json"),
        ("solve missing.txt", "not a game, a file or a typed board"),
        ("solve tours:4x4", "did you mean `torus`?"),
        ("solve 5x", "not a game"),
        ("solve 0x5", "at least 1"),
        ("solve 99999999999999999999x2", "too large"),
        ("solve 2000000x2000000", "memory"),
        ("solve 20000x20000 --max-memory 10M", "memory"),
        ("solve 5x5 --states 1", "--states"),
        ("solve 5x5 --goal onn", "not off, on, same or a board"),
        ("solve 5x5 --method guess", "no method named `guess`"),
        ("solve 5x5 --output plan.doc", ".txt"),
        ("solve 5x5 --output nowhere/plan.txt", "cannot write"),
        ("solve two.txt --output plan.txt", "one puzzle"),
        ("count 5x5 --shard 1/2", "takes no checkpoint"),
        ("info torus:3x3 --chase-table", "needs a rectangle"),
        ("stuck lo2000", "two states"),
        ("table fewest 0..3", "count from 1"),
        ("generate classic --presses 16", "the hardest needs 15"),
        ("judge poj1", "judge named"),
        ("verify short.txt", "short.txt"),
    ];
    for (arguments, cause) in cases {
        let outcome = folder.run(arguments);
        assert_eq!((outcome.code, outcome.out.as_str()), (Some(2), ""), "{arguments}");
        assert!(outcome.err.contains(cause), "{arguments}: {}", outcome.err);
    }
}

#[test]
fn a_time_limit_gives_a_valid_plan_with_bounds() {
    let folder = Folder::new();
    let outcome = folder.run("solve 159x159 --time-limit 200ms --json");
    let result = &outcome.json(3)[0];
    assert!(result["proven"] == false && result["lower_bound"].as_u64() < result["presses"].as_u64());
    assert_eq!(folder.feed("verify - --json", &outcome.out).json(0)[0]["valid"], true);
    assert!(folder.run("solve 159x159 --time-limit 200ms").out.contains("A proof would take"));

    let table = folder.run("table fewest 158..160 --time-limit 200ms");
    let lines: Vec<&str> = table.out.lines().collect();
    assert!(table.code == Some(3) && lines.len() == 3 && lines[1].starts_with("# 159 unproven "));
}

#[test]
fn one_bad_entry_does_not_lose_the_others() {
    let folder = Folder::new();
    let presses =
        |outcome: Outcome, code| outcome.json(code).iter().map(|result| result["presses"].clone()).collect::<Vec<_>>();
    assert_eq!(
        presses(folder.feed("solve - --json", "111/111\n100/000\n010/111\n"), 1),
        [json!(2), json!(null), json!(1)]
    );
    let outcome = folder.feed("solve - --json", "111/111\n100/00\n010/111\n");
    assert!(outcome.err.contains("line 2"));
    assert_eq!(presses(outcome, 2), [2, 1]);
}

#[test]
fn a_long_stream_keeps_its_order() {
    let folder = Folder::new();
    let boards: Vec<String> = (0..20_000u32).map(|index| format!("{:015b}", index)).collect();
    let typed = |board: &String| format!("{}/{}/{}\n", &board[..5], &board[5..10], &board[10..]);
    folder.write("pack.txt", boards.iter().map(typed).collect::<String>());
    let results = folder.run("solve pack.txt --json --threads 3").json(1);
    let digits = |result: &serde_json::Value| {
        result["puzzle"]["board"].as_array().unwrap().iter().map(ToString::to_string).collect::<String>()
    };
    assert!(results.iter().map(digits).eq(boards));
    assert_eq!(folder.run("solve pack.txt --threads 3").out, folder.run("solve pack.txt --threads 1").out);
}

#[test]
fn an_output_file_survives_a_failed_run() {
    let folder = Folder::new();
    folder.write("plan.pbm", "kept");
    for (arguments, code) in [("solve 100/000", 1), ("solve 10/0", 2), ("solve lo2000", 2)] {
        assert_eq!(folder.run(&format!("{arguments} --output plan.pbm")).code, Some(code));
        assert_eq!(folder.read("plan.pbm"), "kept");
    }
    let outcome = folder.run("solve 2x3 --output plan.txt --json");
    assert!(outcome.json(0)[0].get("plan").is_none());
    assert_eq!(folder.read("plan.txt"), "001\n100\n");
    assert_eq!(folder.feed("verify -", &outcome.out).code, Some(0));
    folder.write("plan.txt", "100\n001\n");
    assert_eq!(folder.feed("verify -", &outcome.out).code, Some(1));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_vast_board_goes_from_file_to_file() {
    let folder = Folder::new();
    assert_eq!(folder.run("solve 2051x2100 --any --output board.pbm").code, Some(0));
    let outcome = folder.run("solve board.pbm --any --output plan.pbm --json");
    assert!(outcome.json(0)[0]["puzzle"]["board_file"]["path"] == "board.pbm" && outcome.out.len() < 1000);
    assert_eq!(folder.feed("verify - --json", &outcome.out).json(0)[0]["valid"], true);
}

#[test]
fn a_name_wins_over_a_file() {
    let folder = Folder::new();
    folder.write("cube", "11\n11\n");
    assert_eq!(folder.run("info cube --json").json(0)[0]["bulbs"], 54);
    assert_eq!(folder.run("info ./cube --json").json(0)[0]["bulbs"], 4);
}

#[test]
fn a_seed_repeats_its_levels() {
    let folder = Folder::new();
    let pack = |seed| folder.run(&format!("generate hex:3 --states 3 --presses 9 --count 5 --seed {seed}")).out;
    assert!(pack(1) == pack(1) && pack(1) != pack(2));
    let results = folder.feed("solve - --game hex --states 3 --json", &pack(1)).json(0);
    assert_eq!(results.iter().map(|result| &result["presses"]).collect::<Vec<_>>(), [9; 5]);
}

#[test]
fn shards_merge_from_files() {
    let folder = Folder::new();
    for index in 1..=3 {
        let outcome = folder.run(&format!("table fewest 29..30 --shard {index}/3"));
        assert_eq!(outcome.json(0)[1]["shard"], json!([index, 3]));
        folder.write(&format!("{index}.json"), outcome.out);
    }
    assert_eq!(folder.run("merge 3.json 1.json 2.json 1.json").out, "29 345\n30 376\n");
    let partial = folder.run("merge 3.json 1.json");
    assert!(partial.code == Some(3) && partial.err.contains("2/3"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = Folder::new().start("list 39x39");
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let outcome = Outcome::of(child);
    assert_eq!((outcome.code, outcome.err.as_str()), (Some(0), ""));
}

#[test]
fn users_text_cannot_steer_the_terminal() {
    let folder = Folder::new();
    let titled = folder.feed("solve -", r#"{"game": "2x2", "title": "a\u001b[2Jb"}"#);
    let named = folder.feed("solve -", r#"{"game": "\u001b]0;x\u0007"}"#);
    assert!(titled.out.contains("[2Jb") && named.err.contains("]0;x"));
    assert!(!(titled.out + &named.err).contains(['\u{1b}', '\u{7}']));
}

#[test]
fn there_is_a_manual_page_and_completion() {
    let folder = Folder::new();
    assert!(folder.run("man").out.contains(".SH \"DOUSE SOLVE\""));
    assert!(folder.run("completions bash").out.contains("--checkpoint"));
    assert!(folder.run("--help").out.contains("berlekamp:RxC"));
}

#[test]
fn work_that_could_not_be_kept_is_refused_at_the_start() {
    let folder = Folder::new();
    folder.write("pack.txt", "11/11\n10/01\n");
    let cases = [
        ("solve 159x159 --output missing/plan.txt", "cannot write"),
        ("solve 159x159 --output work.json --checkpoint ./work.json", "both the output and the checkpoint"),
        ("solve pack.txt --json --checkpoint work.json", "--checkpoint takes one puzzle"),
    ];
    for (arguments, cause) in cases {
        let outcome = folder.run(arguments);
        assert_eq!((outcome.code, outcome.out.as_str()), (Some(2), ""), "{arguments}");
        assert!(outcome.err.contains(cause) && !folder.path("work.json").exists(), "{}", outcome.err);
    }
}

#[test]
fn verify_tells_valid_from_not_refuted() {
    let folder = Folder::new();
    folder.write("results", folder.run("solve 3x3 --json").out + &folder.run("worst 3x3 --json").out);
    let (lenient, strict) = (folder.run("verify results"), folder.run("verify results --strict --json"));
    assert_eq!(lenient.code, Some(0));
    assert!(lenient.out.ends_with("1 valid, 1 not refuted, 0 wrong.\n"), "{}", lenient.out);
    assert!(lenient.err.contains("--thorough") && strict.err.is_empty(), "{}", lenient.err);
    assert_eq!(strict.json(3).iter().map(|verdict| verdict["complete"] == true).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_first_slip_is_named() {
    let folder = Folder::new();
    assert!(folder.run("solve 5").err.contains("write 5x5"));
    assert!(folder.feed("verify -", "101\n010\n").err.contains("no JSON object"));
}

#[test]
fn a_dropped_field_is_named_beside_json_too() {
    let outcome = Folder::new().feed("solve - --json", r#"{"game": "3x3", "frozen": true}"#);
    assert!(outcome.err.contains("`frozen`"), "{}", outcome.err);
    assert_eq!(outcome.json(0)[0]["line"], 1);
}
