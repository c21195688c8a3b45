//! A verdict is always about the code as it now is.

use std::fs::File;
use std::time::SystemTime;

use fixture::edited_reference;

use crate::{LOST_UPDATE, SET_BIT, checkout};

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
