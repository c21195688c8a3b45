//! `cargo xtask bench`

use anyhow::{Result, ensure};
use course::{Course, Judge, Status, Subject};

use super::one_item;
use super::run::hand_over;
use crate::Outcome;
use crate::report::Progress;
use crate::style::say;

/// Time your code beside the reference and the lesson's baseline
#[derive(clap::Args)]
pub struct Bench {
    item: Vec<String>,
}

impl Bench {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let item = one_item(course, &self.item)?;
        let folder = course.root().join("benchmarks");
        ensure!(
            folder.join(format!("benches/{}.rs", item.slug)).exists(),
            "{} has no benchmark",
            item.name().to_lowercase()
        );
        let mut cargo = course::cargo(&folder, "bench");
        cargo.args(["--bench", &item.slug]);

        let progress = Progress::default();
        let verdict =
            Judge::new(course).verdict(item, Subject::Learner, &|event| progress.show(event))?;
        drop(progress);
        if verdict.status == Status::Passed {
            cargo.args(["--features", &format!("yours-{}", item.slug)]);
        } else {
            say!("Your code joins the comparison once it passes its checks.");
        }
        hand_over(&mut cargo)
    }
}
