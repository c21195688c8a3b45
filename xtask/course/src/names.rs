//! From what somebody types to the items that they mean.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use crate::{Course, Item, ItemId, Track, read_toml};

/// The item lists in `plans.toml`, by their names in lower case.
type Plans = BTreeMap<String, String>;

impl Course {
    /// The items that `words` name: `7`, `07`, `atomic-bitset`, `bug 4`, `b4`, a folder, a plan, or a
    /// list with ranges such as `1-8,b4`.
    pub fn select(&self, words: &[String]) -> Result<Vec<&Item>> {
        self.listed(&words.join(" "), &self.plans()?)
    }

    fn listed(&self, list: &str, plans: &Plans) -> Result<Vec<&Item>> {
        let text = list.to_lowercase().replace("bug ", "bug").replace("task ", "task");
        let mut selected: Vec<&Item> = Vec::new();
        for name in
            text.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty())
        {
            for item in self.named(name, plans)? {
                if selected.iter().all(|earlier| earlier.id != item.id) {
                    selected.push(item);
                }
            }
        }
        Ok(selected)
    }

    fn named(&self, name: &str, plans: &Plans) -> Result<Vec<&Item>> {
        // A plan may name others, but is no name within itself.
        let mut others = plans.clone();
        if let Some(list) = others.remove(name) {
            return self.listed(&list, &others).with_context(|| format!("in the plan `{name}`"));
        }
        let last_part =
            name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(name);
        let range = id_range(name);
        let matches = |item: &&Item| match range {
            Some((first, last)) => (first..=last).contains(&item.id),
            None => {
                item.slug == name.trim_start_matches("bug")
                    || item.slug == name
                    || item.folder.ends_with(&format!("/{last_part}"))
            }
        };
        let found: Vec<_> = self.items().iter().filter(matches).collect();
        if found.is_empty() {
            bail!("there is no item `{name}`. The nearest are:\n{}", self.nearest(name));
        }
        Ok(found)
    }

    fn plans(&self) -> Result<Plans> {
        let path = self.root().join("plans.toml");
        let plans = if path.exists() { read_toml(&path)? } else { Plans::new() };
        Ok(plans.into_iter().map(|(name, list)| (name.to_lowercase(), list)).collect())
    }

    fn nearest(&self, name: &str) -> String {
        let distance = |item: &&Item| match name.parse::<ItemId>() {
            Ok(id) if id.track == item.id.track => id.number.abs_diff(item.id.number),
            Ok(_) => u32::MAX,
            Err(_) if item.slug.contains(name) => 0,
            Err(_) => (1000.0 * (1.0 - strsim::jaro_winkler(name, &item.slug))) as u32,
        };
        let mut items: Vec<_> = self.items().iter().collect();
        items.sort_by_key(distance);
        let lines: Vec<_> =
            items.iter().take(3).map(|it| format!("  {:>3}  {}", it.id, it.slug)).collect();
        lines.join("\n")
    }
}

/// `7` is `7-7`, and `b1-5` is `b1-b5`.
fn id_range(name: &str) -> Option<(ItemId, ItemId)> {
    if let Ok(id) = name.parse() {
        return Some((id, id));
    }
    let (first, last) = name.split_once('-')?;
    let (first, mut last): (ItemId, ItemId) = (first.parse().ok()?, last.parse().ok()?);
    if first.track == Track::Bug {
        last.track = Track::Bug;
    }
    Some((first, last))
}
