//! Code that cheats, hangs or floods costs only the check that it does so in.

use std::fs;

use fixture::{Checkout, LOST_UPDATE, MISSING, Ran, SET_BIT, edited_reference};

use crate::checkout;

/// Runs task 1 with `statements` in that line, and returns the message of the one failed check.
fn message_for(course: &Checkout, statements: &str) -> String {
    course.put("1", &edited_reference("1", MISSING, &format!("{{ {statements}; {MISSING} }}")));
    let report = course.run("check 1 --json").expect(1, &[]).json();
    let checks = report["items"][0]["checks"].as_array().unwrap();
    let statuses: Vec<_> = checks.iter().map(|check| check["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["passed", "passed", "failed", "passed"], "{report}");
    checks[2]["message"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_says(message: &str, phrase: &str) {
    assert!(message.contains(phrase), "{phrase:?} is not in:\n{message}");
}

fn impatient() -> Checkout {
    let course = checkout();
    course.allow_seconds(1);
    course
}

#[test]
fn a_clean_exit_with_a_printed_success_is_no_pass() {
    let forgery = r#"println!("test result: ok. 1 passed; 0 failed");
        std::fs::write(std::env::var("WORKSHOP_RECEIPT").unwrap(), "passed").unwrap();
        std::process::exit(0)"#;
    assert_says(&message_for(&checkout(), forgery), "exited before the check had run to its end");
}

#[test]
fn an_emptied_or_deleted_source_is_no_pass() {
    let course = checkout();
    fs::write(course.path("3", "src/lib.rs"), "").unwrap();
    course.run("check 3").expect(1, &["Keep the starter's public names"]);
    fs::remove_dir_all(course.path("3", "src")).unwrap();
    course.run("check 3").expect(1, &["src/lib.rs is missing"]);
}

#[test]
fn deleted_or_ignored_checks_are_no_pass() {
    let course = checkout();
    course.put("3", &edited_reference("3", ".all(", ".any("));
    course.edit(course.path("3", "tests/checks.rs"), "#[check]", "#[check]\n#[ignore]");
    course.run("check 3").expect(1, &["never inserted got a yes"]);
    fs::write(course.path("3", "tests/checks.rs"), "").unwrap();
    course.run("check 3").expect(1, &["0 of 8", "is not in tests/"]);
}

#[test]
fn a_deadlock_and_an_endless_loop_are_stopped_and_told_apart() {
    let course = impatient();
    let deadlock = "let lock = std::sync::Mutex::new(()); let _held = (lock.lock(), lock.lock())";
    assert_says(&message_for(&course, deadlock), "deadlock");
    assert_says(&message_for(&course, "while std::hint::black_box(true) {}"), "endless loop");
}

#[test]
#[cfg(unix)]
fn a_stopped_check_takes_its_child_processes_with_it() {
    let course = impatient();
    let pid_file = course.outside("pid");
    // The shell exits at once, so the sleeper is an orphan by the time that the check is stopped.
    let orphan = format!(
        r#"let _ = std::process::Command::new("sh").args(["-c", "sleep 600 & echo $! > \"$0\"", {pid_file:?}]).status();
        loop {{ std::thread::park() }}"#
    );
    assert_says(&message_for(&course, &orphan), "Stopped");
    let pid = fs::read_to_string(pid_file).unwrap();
    let state = std::process::Command::new("ps")
        .args(["-o", "stat=", "-p", pid.trim()])
        .output()
        .unwrap()
        .stdout;
    assert!(matches!(state.trim_ascii().first(), None | Some(b'Z')), "the sleeper is still there");
}

#[test]
fn a_flood_is_stopped_with_its_head_and_tail_kept() {
    let flood = r#"println!("first \x1b[2J"); loop { println!("{}", "again ".repeat(99)) }"#;
    let message = message_for(&checkout(), flood);
    for phrase in ["Stopped for printing", "first \u{fffd}[2J", "bytes left out", "again"] {
        assert_says(&message, phrase);
    }
    assert!(message.len() < 3_000);
}

#[test]
fn runaway_memory_a_stack_overflow_and_an_abort_are_named() {
    let course = checkout();
    let hoard = "let mut kept = Vec::new(); while kept.len() < 4_000 { kept.push(vec![1u8; 1 << 20]) } loop { std::thread::park() }";
    let recurse = "fn down(n: u64) -> u64 { std::hint::black_box(down(n + 1)) + 1 } down(0)";
    assert_says(&message_for(&course, hoard), "MiB of memory");
    assert_says(&message_for(&course, recurse), "stack overflow");
    assert_says(
        &message_for(&course, "std::process::abort()"),
        "before the check had run to its end",
    );
}

#[test]
fn a_panic_and_a_todo_say_where_they_are() {
    let course = checkout();
    assert_says(
        &message_for(&course, "todo!()"),
        "Reached a todo!() at exercises/01-first-filter/src/lib.rs:",
    );
    let in_a_thread = "std::thread::scope(|scope| { scope.spawn(|| keys[999].len()); })";
    assert_says(&message_for(&course, in_a_thread), "index out of bounds");
}

#[test]
fn looms_own_variables_change_no_verdict() {
    let course = checkout();
    // A comment, so that no other test's verdict is remembered for this source.
    course.put("7", &edited_reference("7", SET_BIT, &format!("{LOST_UPDATE} // loom")));
    let lenient = [
        ("LOOM_MAX_PREEMPTIONS", "0"),
        ("LOOM_MAX_PERMUTATIONS", "1"),
        ("LOOM_CHECKPOINT_INTERVAL", "1"),
    ];
    Ran::of(course.command("check 7").envs(lenient)).expect(1, &["an interleaving"]);
}
