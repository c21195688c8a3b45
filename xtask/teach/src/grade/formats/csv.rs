//! The gradebook.

use anyhow::Result;

use crate::grade::score::Gradebook;

pub fn render(book: &Gradebook) -> Result<String> {
    // The byte-order mark makes Excel read names as UTF-8.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let items: Vec<_> = book.item_ids().collect();
    writer.write_record([&["name", "score", "max_score"], &items[..], &["error"]].concat())?;
    for graded in &book.submissions {
        let scores = match &graded.sheet {
            Some(sheet) => {
                let items = sheet.items.iter().map(|item| item.score);
                [sheet.score, sheet.max_score]
                    .into_iter()
                    .chain(items)
                    .map(|it| it.to_string())
                    .collect()
            }
            None => vec![String::new(); items.len() + 2],
        };
        let error = as_text(graded.error.as_deref().unwrap_or_default());
        writer.write_record([vec![as_text(&graded.name)], scores, vec![error]].concat())?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A spreadsheet would run a cell that looks like a formula.
fn as_text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{cell}")
}
