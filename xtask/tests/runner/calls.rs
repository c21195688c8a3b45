//! Names, exit statuses and what is printed.

use std::fs;

use fixture::{LOST_UPDATE, Ran, SET_BIT, edited_reference, item};
use serde_json::json;

use crate::checkout;

#[test]
fn an_untouched_task_is_not_started_under_any_of_its_names() {
    let course = checkout();
    for name in ["7", "07", "atomic-bitset", "task 7", "exercises/07-atomic-bitset/"] {
        let ran =
            course.run(&format!("check {name}")).expect(1, &["Task 7", "not started", "README.md"]);
        assert!(!ran.stdout.contains("panicked"));
    }
    Ran::of(course.command("check").current_dir(course.path("7", "src"))).expect(1, &["Task 7"]);
    course.run("check").expect(1, &["Task 1"]);
}

#[test]
fn a_wrong_call_exits_with_2_and_a_mistyped_name_gets_the_nearest() {
    let course = checkout();
    course.run("check atomc-bitset").expect(2, &["The nearest are:\n    7  atomic-bitset"]);
    course.run("check 700").expect(2, &["no item `700`"]);
    course.run("check 7 --all").expect(2, &[]);
    assert_eq!(course.run("check nonsense --json").expect(2, &[]).stdout, "");
}

#[test]
fn a_race_is_shown_as_a_schedule_and_its_cure_passes() {
    let course = checkout();
    course.put("7", &edited_reference("7", SET_BIT, LOST_UPDATE));
    let story = [
        "thread B: insert(\"pear\")",
        "(overwrites step 3)",
        "word.store(word.load(Relaxed)",
        "hint 7",
    ];
    let ran = course.run("check 7").expect(1, &story);
    assert!(!format!("{ran:?}").contains("\\u{1b}"), "a pipe got escape codes");
    course.solve("7");
    course.run("check 7").expect(0, &["All 6 checks passed", "solution 7", "show 8"]);
}

#[test]
fn json_has_the_promised_shape_and_an_untouched_bug_fails() {
    let course = checkout();
    let report = course.run("check 1 bug 4 --json").expect(1, &[]).json();
    assert_eq!(
        (&report["items"][0]["id"], &report["items"][0]["status"]),
        (&json!("1"), &json!("not-started"))
    );
    let bug = &report["items"][1];
    assert_eq!((&bug["id"], &bug["status"]), (&json!("b4"), &json!("failed")));
    assert_eq!(
        bug["checks"][0],
        json!({"name": "a_revoked_token_is_verified", "kind": "test", "status": "passed", "message": ""})
    );
    assert_eq!(
        course.run("check b4 --solution --json").expect(0, &[]).json()["items"][0]["status"],
        "passed"
    );
}

#[test]
fn a_compile_error_appears_once_although_the_twin_has_it_too() {
    let course = checkout();
    course.put("7", &edited_reference("7", "probe.mask, Relaxed", "probe.mask, Relaxd"));
    let ran = course.run("check 7").expect(1, &["--> exercises", "does not compile"]);
    assert_eq!(ran.stdout.matches("error[E0425]").count(), 1);
}

#[test]
fn a_primitive_that_is_not_modelled_is_named_with_advice() {
    let course = checkout();
    course.put(
        "6",
        &edited_reference("6", "use parking_lot::RwLock;", "use parking_lot::{OnceState, RwLock};"),
    );
    course.run("check 6").expect(1, &["OnceState", "not for the model", "Use one of those"]);
}

#[test]
fn a_broken_prerequisite_is_the_set_ups_fault_and_not_the_learners() {
    let course = checkout();
    course.solve("5");
    course.edit("solutions/03-hand-rolled/src/lib.rs", "mod params;", "mod absent;");
    course.run("check 5").expect(2, &["not in exercises/05-snapshot"]);
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    let course = checkout();
    let save_as_windows = || {
        let text = fs::read_to_string(course.path("7", "src/lib.rs")).unwrap();
        fs::write(
            course.path("7", "src/lib.rs"),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        )
        .unwrap();
    };
    save_as_windows();
    course.run("check 7").expect(1, &["not started"]);
    course.solve("7");
    save_as_windows();
    course.run("check 7").expect(0, &[]);
    fs::write(course.path("7", "src/lib.rs"), [0xFF, 0xFE, b'/', 0]).unwrap();
    course.run("check 7").expect(1, &["Save it as UTF-8"]);
}

#[test]
fn a_spare_copy_of_a_folder_is_no_item_and_checking_changes_no_file() {
    let course = checkout();
    course::Tree::read(&item("7").path(""))
        .unwrap()
        .write_to(&course.root.join("exercises/07-atomic-bitset-old"))
        .unwrap();
    course.solve("7");
    let everything = || course::Tree::read_where(&course.root, |_| true).unwrap();
    let before = everything();
    course.run("check 7").expect(0, &[]);
    course.run("sync").expect(2, &["both call their package `task-07`"]);
    assert!(everything() == before);
}

#[test]
fn the_list_follows_the_code_and_the_welcome_names_the_next_step() {
    let course = checkout();
    let status = || course.run("list --json").expect(0, &[]).json()["items"][0]["status"].clone();
    assert_eq!(status(), "not-started");
    course.solve("1");
    assert_eq!(status(), "passed");
    course.run("").expect(0, &["Welcome", " 1 of ", "show 2"]);
    course.put("1", &edited_reference("1", "\"all present\".to", "\"fine\".to"));
    assert_eq!(status(), "failed");
    course.run("list").expect(0, &["Tasks: easy", "✗   1  A first filter", " 0 of "]);
}

#[test]
fn a_solution_is_shown_after_a_pass_or_on_request() {
    let course = checkout();
    assert!(!course.run("solution 7").expect(1, &["--reveal"]).stdout.contains("fetch_or"));
    course.run("solution 7 --reveal").expect(0, &["why it works", "-        todo!()", SET_BIT]);
    course.solve("7");
    course.run("solution 7").expect(0, &["the same as the reference"]);
    course.run("show 7").expect(0, &["about 25 minutes", "Which ordering?"]);
}

#[test]
fn the_doctor_names_a_missing_file_and_its_remedy() {
    let course = checkout();
    fs::remove_dir_all(course.path("3", "src")).unwrap();
    course.run("doctor").expect(
        2,
        &[
            "✓ A program links",
            "✓ The checks and the model build",
            "03-hand-rolled/src/lib.rs is missing",
            "cargo xtask reset",
        ],
    );
}

#[test]
fn a_plan_of_ones_own_may_have_capitals_and_name_other_plans_but_not_itself() {
    let course = checkout();
    let plans = "\u{feff}Week1 = '1, 2'\r\nboth = 'week1,\t7'\r\nagain = 'again'\r\n";
    fs::write(course.root.join("plans.toml"), plans).unwrap();
    course.run("check Week1").expect(1, &["0 of 2 items"]);
    course.run("check both").expect(1, &["0 of 3 items"]);
    course.run("check again").expect(2, &["in the plan `again`: there is no item"]);
}

#[test]
fn a_handout_refuses_what_needs_the_whole_course() {
    let course = checkout();
    fs::write(course.root.join(course::Course::HANDOUT_RECORD), "").unwrap();
    // Work that was recorded as the starter would be replaced by the handout's next update.
    for call in ["record 7", "sync", "verify 7", "bench 7"] {
        course.run(call).expect(2, &["this is a handout"]);
    }
}

#[test]
fn a_folder_of_submissions_does_not_join_the_workspace() {
    let course = checkout();
    let theirs = course::Tree::read(&item("7").path("")).unwrap();
    theirs.write_to(&course.root.join("submissions/first").join(&item("7").folder)).unwrap();
    assert_eq!(course.run("sync").expect(0, &[]).stdout, "");
}
