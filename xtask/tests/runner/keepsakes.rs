//! Hints and backups: what the runner keeps for the learner.

use std::fs;
use std::path::Path;

use course::Tree;
use fixture::{Checkout, item};

use crate::checkout;

fn write(course: &Checkout, version: &str) {
    fs::write(course.path("7", "src/lib.rs"), version).unwrap();
}

fn after(course: &Checkout, arguments: &str) -> String {
    course.run(arguments).expect(0, &[]);
    fs::read_to_string(course.path("7", "src/lib.rs")).unwrap()
}

#[test]
fn hints_come_one_at_a_time_for_each_item() {
    let course = checkout();
    assert!(!course.run("hint 7").expect(0, &["hint 1 of 3"]).stdout.contains("hint 2"));
    course.run("hint 7").expect(0, &["hint 1 of 3", "hint 2 of 3"]);
    assert!(!course.run("hint bug 4").expect(0, &["Bug 4, hint 1"]).stdout.contains("hint 2"));
    for _ in 0..2 {
        course.run("hint 7").expect(0, &["hint 3 of 3", "--reveal"]);
    }
}

#[test]
fn no_sequence_of_resets_loses_a_version() {
    let (course, starter) = (checkout(), item("7").starter().unwrap().text("lib.rs").unwrap());
    for version in ["first", "second"] {
        write(&course, version);
        assert_eq!(after(&course, "reset 7"), starter);
        assert_eq!(after(&course, "reset --all"), starter);
    }
    write(&course, "unsaved");
    assert_eq!(after(&course, "reset 7 --undo"), "second");
    assert_eq!(after(&course, "reset 7 --undo"), "first");
    assert_eq!(after(&course, "reset 7"), starter);
    let all = [(); 3].map(|()| after(&course, "reset 7 --undo"));
    assert_eq!(all, ["first", "unsaved", "second"]);
}

#[test]
fn a_reset_takes_new_files_away_and_an_undo_brings_them_back() {
    let course = checkout();
    fs::write(course.path("7", "src/extra.rs"), [0xFF]).unwrap();
    course.run("reset 7").expect(0, &[".workshop", "--undo"]);
    assert!(!course.path("7", "src/extra.rs").exists());
    course.run("reset --all --undo").expect(0, &["Task 7 is restored"]);
    assert_eq!(fs::read(course.path("7", "src/extra.rs")).unwrap(), [0xFF]);
}

#[test]
fn a_deleted_source_folder_is_restored() {
    let course = checkout();
    fs::remove_dir_all(course.path("7", "src")).unwrap();
    course.run("reset 7").expect(0, &["no work to save"]);
    course.run("check 7").expect(1, &["not started"]);
}

#[test]
fn a_reset_that_cannot_back_up_changes_nothing() {
    let course = checkout();
    write(&course, "precious");
    fs::write(course.root.join(".workshop"), "a file where the folder should be").unwrap();
    course.run("reset 7").expect(2, &["nothing was changed"]);
    assert_eq!(fs::read_to_string(course.path("7", "src/lib.rs")).unwrap(), "precious");
}

#[test]
fn progress_and_backups_of_format_version_1_open() {
    let course = checkout();
    let golden = Tree::read(Path::new("tests/runner/keepsakes-v1")).unwrap();
    golden.write_to(&course.root.join(".workshop")).unwrap();
    course.run("hint 7").expect(0, &["hint 3 of 3"]);
    assert_eq!(after(&course, "reset 7 --undo"), "// The later version.\n");
    assert_eq!(after(&course, "reset 7 --undo"), "// The earlier version.\n");
}
