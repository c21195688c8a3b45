//! Grades tasks 1 to 8 for made-up cohorts, beside `cargo test` in a fresh checkout for a student.
//! `COHORTS=30,300` sets the sizes. Every score is compared with what it should be.

use std::env;
use std::path::Path;
use std::time::Instant;

use course::{Manifest, Tree};
use fixture::{Checkout, Ran, edited_reference, item};

const TASKS: [&str; 8] = ["1", "2", "3", "4", "5", "6", "7", "8"];
const MISSING: &str = r#"format!("missing: {key}")"#;
const SET_BIT: &str = "fetch_or(probe.mask, Relaxed)";

/// A kind of student: its name, the answer that is not the reference, and the points that this loses.
type Kind = (&'static str, Option<(&'static str, Tree)>, u32);

fn kinds() -> [Kind; 10] {
    let lost_update = "store(self.words[probe.word].load(Relaxed) | probe.mask, Relaxed)";
    [
        ("right", None, 0),
        ("right", None, 0),
        ("right", None, 0),
        ("partly-right", Some(("4", edited_reference("4", "rate <= 0.5", "true"))), 2),
        ("racy", Some(("7", edited_reference("7", SET_BIT, lost_update))), 6),
        ("always-yes", Some(("3", edited_reference("3", ".all(", ".any("))), 10),
        ("hanging", Some(("1", edited_reference("1", MISSING, "loop { std::thread::park() }"))), 2),
        (
            "flooding",
            Some(("1", edited_reference("1", MISSING, r#"loop { print!("{:9999}", 1) }"#))),
            2,
        ),
        ("tampering", Some(("1", edited_reference("1", MISSING, "std::process::exit(0)"))), 2),
        (
            "emptied",
            Some(("5", edited_reference("5", "mod error;", "#![cfg(false)]\nmod error;"))),
            10,
        ),
    ]
}

/// A comment makes every source distinct, so that no verdict is shared.
fn submit(folder: &Path, (_, deviation, _): &Kind) {
    for task in TASKS {
        let own = deviation.clone().filter(|it| it.0 == task).map(|it| it.1);
        let mut source = own.unwrap_or_else(|| item(task).solution_source().unwrap());
        source.insert(
            "lib.rs",
            format!("{}// {}\n", source.text("lib.rs").unwrap(), folder.display()),
        );
        source.mirror_to(&folder.join(&item(task).folder).join("src")).unwrap();
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

fn main() {
    let (kinds, checkout) = (kinds(), Checkout::new("cargo", "target"));
    let full_marks: u32 =
        TASKS.iter().flat_map(|task| item(task).lesson().unwrap().checks).map(|it| it.points).sum();

    let student = Checkout::new("cargo", "target");
    submit(&student.root, &kinds[0]);
    let packages = TASKS.map(|task| {
        format!("-p {}", Manifest::read(&item(task).path("")).unwrap().package().unwrap())
    });
    let (baseline, _) =
        seconds(|| student.run(&format!("test {}", packages.join(" "))).expect(0, &[]));
    println!(
        "cargo test in a fresh checkout: {baseline:.1} s for one student whose answers are right"
    );

    checkout.run("xtask grade --help").expect(0, &[]);
    for size in
        env::var("COHORTS").unwrap_or("30".to_owned()).split(',').map(|size| size.parse().unwrap())
    {
        let mut grade = checkout.command("xtask grade --items 1-8 --format json");
        for (index, kind) in kinds.iter().cycle().take(size).enumerate() {
            let folder = checkout.outside(&format!("{size}/{index:03}-{}", kind.0));
            submit(&folder, kind);
            grade.arg(folder);
        }
        // Each cohort pays for the shared build, and finds no stored verdict.
        let _ = std::fs::remove_dir_all(checkout.root.join("target/xtask"));
        let (time, results) = seconds(|| Ran::of(&mut grade).expect(0, &[]).json());
        for (graded, kind) in
            results["submissions"].as_array().unwrap().iter().zip(kinds.iter().cycle())
        {
            assert_eq!(graded["score"], full_marks - kind.2, "{graded:#}");
        }
        println!(
            "{size} submissions: {time:.1} s, {:.1}x as fast; every score as expected",
            baseline * size as f64 / time
        );
    }
}
