//! A handout holds no answers, works by itself, and can be updated.

use std::fs;

use course::Tree;
use fixture::{Checkout, Ran, item};

use crate::{checkout, reference, submit};

/// Grades the handout from inside, as its student's CI would.
fn grade(course: &Checkout, items: &str) -> Ran {
    Ran::of(
        course.command(&format!("grade --items {items}")).current_dir(course.outside("handout")),
    )
}

#[test]
fn an_assigned_item_is_built_on_the_learners_own_earlier_answer() {
    let course = checkout();
    course.run("handout ../handout --items 3,8").expect(0, &["2 items"]);
    let handout = course.outside("handout");
    let files = Tree::read_where(&handout, |_| true).unwrap();
    for (path, _) in files.files() {
        assert!(!path.starts_with("solutions/") || path.starts_with("solutions/04-"), "{path}");
        assert!(!path.ends_with("attempts.toml") && !path.starts_with("xtask/tests"), "{path}");
    }

    submit(&handout, "8", &reference("8"));
    grade(&course, "8").expect(0, &["Blocked by task 3", "Score: 0 of 10"]);
    submit(&handout, "3", &reference("3"));
    grade(&course, "3,8").expect(0, &["Score: 20 of 20"]);
}

#[test]
fn an_update_keeps_work_and_progress_and_renews_the_rest() {
    let (course, lib) = (checkout(), |id| format!("{}/src/lib.rs", item(id).folder));
    course.run("handout ../handout --items 1,2,7").expect(0, &[]);
    let handout = course.outside("handout");
    let mut work = Tree::default();
    work.insert(lib("7"), "my work");
    work.insert(".workshop/progress.toml", "version = 1");
    work.insert("notes.txt", "my notes");
    work.write_to(&handout).unwrap();
    course.edit(course.path("1", ".starter.toml"), "A first Bloom filter", "A better starter");

    for items in ["1", "1,7"] {
        course.run(&format!("handout ../handout --items {items}")).expect(0, &[]);
        let files = Tree::read_where(&handout, |_| true).unwrap();
        assert!(work.files().all(|(path, _)| files.text(path) == work.text(path)));
        assert!(files.text(&lib("1")).unwrap().contains("A better starter"));
        assert!(!handout.join(&item("2").folder).exists());
    }
}

#[test]
fn a_record_of_format_version_1_opens() {
    let course = checkout();
    course.run("handout ../handout --items 1").expect(0, &[]);
    let handout = course.outside("handout");
    fs::copy("tests/teach/handout-v1.toml", handout.join(".handout.toml")).unwrap();
    fs::write(handout.join("docs/retired.md"), "").unwrap();
    course.run("handout ../handout --items 1").expect(0, &[]);
    assert!(!handout.join("docs/retired.md").exists());
}

#[test]
fn a_folder_with_other_files_in_it_is_refused() {
    let course = checkout();
    fs::create_dir(course.outside("thesis")).unwrap();
    fs::write(course.outside("thesis/README.md"), "mine").unwrap();
    course.run("handout ../thesis --items 1").expect(2, &["neither empty nor an earlier handout"]);
    assert_eq!(fs::read_to_string(course.outside("thesis/README.md")).unwrap(), "mine");
}
