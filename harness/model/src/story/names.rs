//! Calls objects what the source calls them, and shows their values briefly.

use std::collections::HashMap;

use super::source::Sources;
use crate::engine::{Detail, Format, ObjectId, Step};

pub(super) struct Names {
    objects: HashMap<ObjectId, String>,
    largest_values: HashMap<ObjectId, u64>,
    pointers: Vec<u64>,
}

impl Names {
    pub fn new(steps: &[Step], sources: &Sources) -> Self {
        let mut mentions: Vec<(ObjectId, String)> = Vec::new();
        let mut largest_values = HashMap::new();
        let mut pointers = vec![0];
        for step in steps {
            let Some(object) = step.object else { continue };
            if let Some(name) = sources.text_before(step).as_deref().and_then(receiver) {
                mentions.push((object, name.to_owned()));
            }
            let Detail::Memory { format, read, wrote, .. } = step.detail else { continue };
            for value in read.into_iter().chain(wrote) {
                let largest = largest_values.entry(object).or_default();
                *largest = value.max(*largest);
                if format == Format::Pointer && !pointers.contains(&value) {
                    pointers.push(value);
                }
            }
        }
        Self { objects: number_namesakes(&most_telling(&mentions)), largest_values, pointers }
    }

    pub fn object(&self, object: Option<ObjectId>) -> &str {
        object.and_then(|object| self.objects.get(&object)).map_or("", String::as_str)
    }

    /// All values of one object get one width, so that its bits line up down the page.
    pub fn value(&self, object: ObjectId, format: Format, bits: u64) -> String {
        match (format, self.largest_values[&object]) {
            (Format::Bool, _) => (bits != 0).to_string(),
            (Format::Signed, _) => bits.cast_signed().to_string(),
            (Format::Pointer, _) => match self.pointers.iter().position(|&known| known == bits) {
                Some(0) | None => "none".to_owned(),
                Some(serial) => format!("#{serial}"),
            },
            (Format::Unsigned, ..10) => bits.to_string(),
            (Format::Unsigned, largest) => {
                let digits = (largest.ilog2() as usize / 8 + 1) * 2;
                format!("0x{bits:0digits$x}")
            }
        }
    }
}

/// One name for each object: the first that no other object goes by, or else the first.
fn most_telling(mentions: &[(ObjectId, String)]) -> Vec<(ObjectId, String)> {
    let is_its_own = |(object, name): &&(ObjectId, String)| {
        mentions.iter().all(|it| it.0 == *object || it.1 != *name)
    };
    let mut named: Vec<(ObjectId, String)> = Vec::new();
    for first in mentions {
        if named.iter().all(|known| known.0 != first.0) {
            named.push(
                mentions
                    .iter()
                    .filter(|it| it.0 == first.0)
                    .find(is_its_own)
                    .unwrap_or(first)
                    .clone(),
            );
        }
    }
    named
}

/// Where several objects have one name, such as the elements of `words`, adds `#1`, `#2`, ….
fn number_namesakes(named: &[(ObjectId, String)]) -> HashMap<ObjectId, String> {
    let count = |among: &[(ObjectId, String)], name| among.iter().filter(|it| it.1 == name).count();
    let numbered =
        named.iter().enumerate().map(|(index, (object, name))| match count(named, name.as_str()) {
            1 => (*object, name.clone()),
            _ => (*object, format!("{name}#{}", count(&named[..=index], name.as_str()))),
        });
    numbered.collect()
}

/// The last name in the expression that `code` ends with: `words` in `self.words[i].`.
fn receiver(code: &str) -> Option<&str> {
    let mut code = code.trim_end().strip_suffix('.')?;
    loop {
        code = code.trim_end();
        if code.ends_with([']', ')']) {
            code = before_brackets(code)?;
            continue;
        }
        let rest = code.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &code[rest.len()..];
        if !name.starts_with(|c: char| c.is_ascii_digit()) {
            return Some(name).filter(|name| !name.is_empty());
        }
        // A tuple's field has no name, so take its owner's.
        code = rest.strip_suffix('.')?;
    }
}

fn before_brackets(code: &str) -> Option<&str> {
    let mut depth = 0;
    let opening = code.rfind(|c| {
        depth += i32::from(matches!(c, ']' | ')')) - i32::from(matches!(c, '[' | '('));
        depth == 0
    })?;
    Some(&code[..opening])
}

#[cfg(test)]
mod tests {
    use super::receiver;

    #[test]
    fn an_object_is_named_after_the_end_of_its_expression() {
        assert_eq!(receiver("let old = self.words[index(a[0])]."), Some("words"));
        assert_eq!(receiver("self.shard(key)\n    ."), Some("shard"));
        assert_eq!(receiver("lock.0."), Some("lock"));
        assert_eq!(receiver("let x = "), None);
    }
}
