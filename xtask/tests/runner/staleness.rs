//! A verdict is always about the code as it now is.

use std::fs::File;
use std::time::SystemTime;

use fixture::{LOST_UPDATE, Ran, SET_BIT, edited_reference};

use crate::checkout;

#[test]
fn a_solved_task_that_is_broken_again_fails_whatever_the_files_date() {
    let course = checkout();
    course.solve("7");
    course.run("check 7").expect(0, &[]);
    course.put("7", &edited_reference("7", SET_BIT, LOST_UPDATE));
    let file = File::options().write(true).open(course.path("7", "src/lib.rs")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    course.run("check 7").expect(1, &["an interleaving"]);
}

#[test]
fn an_edited_prerequisite_or_check_is_noticed() {
    let course = checkout();
    course.solve("5");
    course.run("check 5").expect(0, &[]);
    course.edit("solutions/03-hand-rolled/src/probes.rs", "0x9E37", "0x9E38");
    course.run("check 5").expect(1, &["From byte 32"]);
    course.edit("solutions/03-hand-rolled/src/probes.rs", "0x9E38", "0x9E37");
    course.run("check 5").expect(0, &[]);
    course.edit(course.path("5", "tests/checks.rs"), "\"plum\"", "\"fig\"");
    course.run("check 5").expect(1, &["From byte"]);
}

#[test]
#[cfg(unix)]
fn a_copy_of_the_build_folder_does_not_model_the_originals_code() {
    let course = checkout();
    course.put("7", &edited_reference("7", SET_BIT, &format!("{SET_BIT} // before the copy")));
    course.run("check 7").expect(0, &[]);

    let (original, copy) =
        (std::path::Path::new(env!("CARGO_TARGET_TMPDIR")), course.outside("copy"));
    let stage =
        course::Stage::enter(&fixture::ORIGINAL, original.join("xtask/stage"), || ()).unwrap();
    std::fs::create_dir_all(copy.join("xtask")).unwrap();
    let mut cp = std::process::Command::new("cp");
    assert!(
        cp.arg("-Rp")
            .arg(original.join("xtask/stage"))
            .arg(copy.join("xtask"))
            .status()
            .unwrap()
            .success()
    );

    // The original stays locked, and so unchanged, while the copy is used.
    course.put("7", &edited_reference("7", SET_BIT, LOST_UPDATE));
    Ran::of(course.command("check 7").env("CARGO_TARGET_DIR", copy))
        .expect(1, &["an interleaving"]);
    drop(stage);
}
