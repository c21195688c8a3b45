//! The formats, shards, and a learner's own CI.

use std::fs;

use fixture::{MISSING, Ran, edited_reference, item};
use serde_json::json;

use crate::{checkout, confinement, submit};

/// A cohort's result in format version 1, with a name and a message that try to be more than text.
const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/teach/cohort-v1.json");

fn golden_as(format: &str) -> String {
    Ran::of(checkout().command(&format!("grade --format {format} --merge")).arg(GOLDEN))
        .expect(2, &[])
        .stdout
}

#[test]
fn a_result_of_format_version_1_opens_whole() {
    assert_eq!(golden_as("json"), fs::read_to_string(GOLDEN).unwrap());
}

#[test]
fn names_and_messages_stay_text() {
    assert_eq!(
        golden_as("csv"),
        "\u{feff}name,score,max_score,7,error\n\"'=1+1,<b>\",4,10,4,\nempty,,,,no submission\n"
    );
    for markup in ["html", "junit"].map(golden_as) {
        assert!(markup.contains("=1+1,&lt;b&gt;") && markup.contains("&lt;script&gt;"), "{markup}");
        assert!(!markup.contains("<script") && markup.contains("no submission"));
    }
}

#[test]
fn shards_merge_into_the_whole() {
    let course = checkout();
    for name in ["a", "b", "c"] {
        submit(&course.outside(name), "1", &item("1").starter().unwrap());
    }
    let grade = |more: &str| {
        course
            .run(&format!("grade ../c ../a ../b --items 1 --format json {more} {}", confinement()))
    };
    grade("--shard 1/2 --out 1.json").expect(0, &[]);
    grade("--shard 2/2 --out 2.json").expect(0, &[]);
    assert_eq!(
        course.run("grade --merge 2.json 1.json --format json").expect(0, &[]).json(),
        grade("").json()
    );
    course.run("grade --merge 1.json 1.json").expect(2, &["more than one shard"]);
    grade("--shard 3/2").expect(2, &["such as 2/4"]);
}

#[test]
fn a_learners_ci_gets_a_summary_and_no_commands_from_their_output() {
    let course = checkout();
    course.put("1", &edited_reference("1", MISSING, r#"panic!("\n::notice::forged")"#));
    let in_actions = [("GITHUB_ACTIONS", "true"), ("GITHUB_STEP_SUMMARY", "summary.md")];
    let ran = Ran::of(course.command("grade --items 1").envs(in_actions))
        .expect(0, &["::error title=Item 1 scores 3 of 5"]);
    let token = ran.stdout.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    assert!(ran.stdout.ends_with(&format!("::{token}::\n")) && !ran.stderr.contains("forged"));
    assert!(
        fs::read_to_string(course.root.join("summary.md"))
            .unwrap()
            .contains("\n    ::notice::forged\n")
    );

    course.run("grade --items 1 --min-score 3").expect(0, &[]);
    course.run("grade --items 1 --min-score 4").expect(1, &[]);
}

#[test]
fn the_platforms_get_their_own_shapes() {
    let course = checkout();
    course.solve("1");
    let gradescope = course.run("grade --items 1,2 --format gradescope").expect(0, &[]).json();
    let second = &gradescope["tests"][1];
    assert_eq!(
        (&gradescope["score"], &second["number"], &second["status"]),
        (&json!(5), &json!("2"), &json!("failed"))
    );

    let mut command = course.command("grade --items 1,2 --format classroom50");
    Ran::of(command.env_remove("CLASSROOM")).expect(2, &["CLASSROOM is not set"]);
    let names = [
        "CLASSROOM",
        "ASSIGNMENT",
        "ASSIGNMENT_TYPE",
        "OWNER",
        "SUBMISSION_TAG",
        "COMMIT_URL",
        "RELEASE_URL",
    ];
    let result =
        Ran::of(command.envs(names.map(|name| (name, name.to_lowercase())))).expect(0, &[]).json();
    assert_eq!(
        (&result["review"], &result["max-score"], &result["tests"][0]["passed"]),
        (&json!("commit_url"), &json!(12), &json!(true))
    );
    assert_eq!(result["datetime"].as_str().unwrap().len(), "2027-01-01T00:00:00Z".len());
}

#[test]
#[cfg(unix)]
fn a_link_that_is_named_for_the_result_is_written_through() {
    let course = checkout();
    fs::write(course.outside("shared.csv"), "").unwrap();
    std::os::unix::fs::symlink(course.outside("shared.csv"), course.outside("link.csv")).unwrap();
    course.run("grade --items 1 --format csv --out ../link.csv").expect(0, &[]);
    assert!(fs::read_to_string(course.outside("shared.csv")).unwrap().contains("this checkout"));
}
