//! Every version of an item gets the verdict that it should.

use anyhow::{Context, Result, bail, ensure};
use course::{Attempt, Check, Item, Judge, Status, Subject, Track, Tree, Verdict};

use super::Tally;

pub fn verify(judge: &mut Judge, item: &Item, tally: &mut Tally) -> Result<()> {
    let (reference, attempts, id) = (item.solution_source()?, item.attempts()?, item.id);
    let trial = &mut Trial { judge, item, checks: item.lesson()?.checks };

    tally.step(&format!("{id}: the starter fails as it should"), || trial.starter());
    tally.step(&format!("{id}: the reference passes"), || trial.passes(Subject::Solution));
    tally.step(&format!("{id}: so does its src/ in the learner's place"), || {
        trial.passes(Subject::Source(&reference))
    });
    for attempt in &attempts.right {
        let title = format!("{id}: accepts: {}", attempt.reason);
        tally.step(&title, || trial.passes(Subject::Source(&attempt.apply_to(&reference)?)));
    }
    for attempt in &attempts.wrong {
        let title = format!("{id}: rejects: {}", attempt.reason);
        tally.step(&title, || trial.rejects(attempt, &attempt.apply_to(&reference)?));
    }
    Ok(())
}

struct Trial<'a, 'course> {
    judge: &'a mut Judge<'course>,
    item: &'a Item,
    checks: Vec<Check>,
}

impl Trial<'_, '_> {
    /// Runs the checks that `is_wanted` picks. Code that does not compile proves nothing.
    fn run(&mut self, subject: Subject, is_wanted: impl Fn(&Check) -> bool) -> Result<Verdict> {
        let checks: Vec<_> = self.checks.iter().filter(|check| is_wanted(check)).cloned().collect();
        let verdict = self.judge.run(self.item, subject, &checks, &|_| ())?;
        if let Some(errors) = &verdict.errors {
            bail!("it does not compile:\n{errors}");
        }
        Ok(verdict)
    }

    fn passes(&mut self, subject: Subject) -> Result<()> {
        let verdict = self.run(subject, |_| true)?;
        if let Some(check) = verdict.first_failure() {
            bail!("{} fails:\n{}", check.name, check.message);
        }
        ensure!(
            verdict.unlisted.is_empty(),
            "lesson.toml does not list {}",
            verdict.unlisted.join(", ")
        );
        Ok(())
    }

    /// A starter earns no points, and a bug's passes its gates.
    fn starter(&mut self) -> Result<()> {
        let verdict = self.run(Subject::Source(&self.item.starter()?), |_| true)?;
        ensure!(verdict.warnings.is_empty(), "it has warnings:\n{}", verdict.warnings);
        for (check, result) in self.checks.iter().zip(&verdict.checks) {
            let (name, passed) = (&check.name, result.status == Status::Passed);
            ensure!(check.points == 0 || !passed, "{name} passes, so it must be a gate");
            let is_bugs_gate = check.gate && self.item.id.track == Track::Bug;
            ensure!(passed || !is_bugs_gate, "the gate {name} fails:\n{}", result.message);
        }
        Ok(())
    }

    fn rejects(&mut self, attempt: &Attempt, source: &Tree) -> Result<()> {
        let catcher = attempt.caught_by.as_ref().context("it has no `caught_by`")?;
        let is_wanted = |check: &Check| {
            check.name == *catcher || attempt.only && (check.gate || check.points > 0)
        };
        let verdict = self.run(Subject::Source(source), is_wanted)?;
        let (caught, others): (Vec<_>, Vec<_>) =
            verdict.checks.iter().partition(|check| check.name == *catcher);
        let caught = caught.first().with_context(|| format!("there is no check {catcher}"))?;
        ensure!(caught.status == Status::Failed, "{catcher} passes it");
        ensure!(
            caught.message.contains(&attempt.says),
            "{catcher} does not say {:?}:\n{}",
            attempt.says,
            caught.message
        );
        ensure!(
            !caught.message.starts_with("Inconclusive") || attempt.says.contains("Inconclusive"),
            "{catcher} found no fault:\n{}",
            caught.message
        );
        if let Some(other) = others.iter().find(|check| check.status != Status::Passed) {
            bail!("{} catches it too:\n{}", other.name, other.message);
        }
        Ok(())
    }
}
