//! The shape of `--json`, on which graders rely.

use course::{CheckResult, Item, Status, Verdict};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report<'a> {
    items: Vec<ItemReport<'a>>,
}

#[derive(Serialize)]
struct ItemReport<'a> {
    id: String,
    status: Status,
    checks: &'a [CheckResult],
}

impl<'a> Report<'a> {
    pub fn new(verdicts: &'a [(&Item, Verdict)]) -> Self {
        let items = verdicts.iter().map(|(item, verdict)| ItemReport {
            id: item.id.to_string(),
            status: verdict.status,
            checks: &verdict.checks,
        });
        Self { items: items.collect() }
    }
}
