//! `cargo xtask bench`

use anyhow::{Result, ensure};
use course::{Course, Judge, Status};

use super::{hand_over, one_item, status};
use crate::Outcome;
use crate::style::say;

/// Time your code beside the reference and the lesson's baseline
#[derive(clap::Args)]
pub struct Bench {
    /// An item, or one of the project's own: peers, learner-loop, grading
    item: Vec<String>,
}

impl Bench {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        course.ensure_whole()?;
        let folder = course.root().join("benchmarks");
        if let [name] = &self.item[..]
            && ["peers", "learner-loop", "grading"].contains(&name.as_str())
        {
            return hand_over(course::cargo(&folder, "bench").args([
                "--bench",
                name,
                "--features",
                name,
            ]));
        }
        let item = one_item(course, &self.item)?;
        ensure!(
            folder.join(format!("benches/{}.rs", item.slug)).exists(),
            "{} has no benchmark",
            item.name().to_lowercase()
        );
        let mut cargo = course::cargo(&folder, "bench");
        cargo.args(["--bench", &item.slug]);

        if status(&mut Judge::new(course), item)? == Status::Passed {
            cargo.args(["--features", &format!("yours-{}", item.slug)]);
        } else {
            say!("Your code joins the comparison once it passes its checks.");
        }
        hand_over(&mut cargo)
    }
}
