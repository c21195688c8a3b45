//! Markdown for a terminal: wrapped to its width, with styles in place of the marks.

use std::mem;
use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use textwrap::core::display_width;

use crate::style::{COMMAND, FAINT, STRONG, page_width};

const EMPHASIS: anstyle::Style = anstyle::Style::new().italic();

pub fn render_file(path: &Path) -> Result<String> {
    Ok(render(&course::read_text(path)?))
}

pub fn render(markdown: &str) -> String {
    render_in(markdown, page_width())
}

fn render_in(markdown: &str, width: usize) -> String {
    let mut page = Page { width, ..Page::default() };
    Parser::new_ext(markdown.trim_start_matches('\u{feff}'), Options::ENABLE_TABLES)
        .for_each(|event| page.add(event));
    page.done.trim_end().to_owned()
}

#[derive(Default)]
struct Page {
    width: usize,
    done: String,
    /// The text of the block or cell in progress.
    text: String,
    /// What each enclosing list item or quotation puts before a line.
    margins: Vec<String>,
    /// The next number of each enclosing list, if it has numbers.
    lists: Vec<Option<u64>>,
    links: Vec<String>,
    table: Vec<Vec<String>>,
}

impl Page {
    fn add(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::InlineHtml(text) => self.text += &text,
            Event::Code(code) => self.text += &format!("{COMMAND}{code}{COMMAND:#}"),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { .. } | Tag::Strong => self.text += &STRONG.to_string(),
            Tag::Emphasis => self.text += &EMPHASIS.to_string(),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(dest_url.into_string())
            }
            Tag::BlockQuote(_) => self.margins.push("│ ".to_owned()),
            Tag::List(first) => {
                self.end_lines();
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| mem::replace(next, *next + 1));
                self.margins.push(number.map_or("• ".to_owned(), |number| format!("{number}. ")));
            }
            Tag::TableHead | Tag::TableRow => self.table.push(Vec::new()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => self.text += &format!("{STRONG:#}"),
            TagEnd::Link | TagEnd::Image => {
                self.text +=
                    &format!(" {FAINT}({}){FAINT:#}", self.links.pop().unwrap_or_default());
            }
            TagEnd::Heading(_) => {
                self.text += &format!("{STRONG:#}");
                self.end_block();
            }
            TagEnd::Paragraph => self.end_block(),
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.end_lines();
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.end_block();
            }
            // Diagrams and code are never wrapped.
            TagEnd::CodeBlock => {
                self.done += &textwrap::indent(&mem::take(&mut self.text), "    ");
                self.end_block();
            }
            TagEnd::TableCell => self
                .table
                .last_mut()
                .into_iter()
                .for_each(|row| row.push(mem::take(&mut self.text))),
            TagEnd::Table => self.end_table(),
            _ => {}
        }
    }

    fn end_lines(&mut self) {
        if self.text.is_empty() {
            return;
        }
        let first = self.margins.concat();
        // A bullet is shown once.
        for margin in self.margins.iter_mut().filter(|margin| !margin.starts_with('│')) {
            *margin = " ".repeat(display_width(margin));
        }
        let later = self.margins.concat();
        let options =
            textwrap::Options::new(self.width).initial_indent(&first).subsequent_indent(&later);
        self.done +=
            &(textwrap::fill(&mem::take(&mut self.text), options.break_words(false)) + "\n");
    }

    fn end_block(&mut self) {
        self.end_lines();
        if !self.done.ends_with("\n\n") {
            self.done.push('\n');
        }
    }

    /// As columns if they fit, else as a list with one entry for each row.
    fn end_table(&mut self) {
        let rows = mem::take(&mut self.table);
        let width_of = |column: usize| {
            rows.iter().map(|row: &Vec<String>| display_width(&row[column])).max().unwrap_or(0) + 2
        };
        let widths: Vec<_> = (0..rows[0].len()).map(width_of).collect();
        if widths.iter().sum::<usize>() <= self.width {
            for (index, row) in rows.iter().enumerate() {
                let cells = row.iter().zip(&widths).map(|(cell, width)| {
                    format!("{cell}{}", " ".repeat(width - display_width(cell)))
                });
                let style = if index == 0 { STRONG } else { anstyle::Style::new() };
                self.done +=
                    &format!("  {style}{}{style:#}\n", cells.collect::<String>().trim_end());
            }
        } else {
            for row in &rows[1..] {
                let cells = rows[0].iter().zip(row).filter(|(_, cell)| !cell.is_empty());
                let lines: Vec<_> =
                    cells.map(|(title, cell)| format!("{FAINT}{title}:{FAINT:#} {cell}")).collect();
                self.text = lines.join("\n");
                self.open(Tag::Item);
                self.close(TagEnd::Item);
            }
        }
        self.end_block();
    }
}

#[cfg(test)]
mod tests {
    use super::render_in;

    fn plain(markdown: &str, width: usize) -> String {
        anstream::adapter::strip_str(&render_in(markdown, width)).to_string()
    }

    #[test]
    fn prose_is_wrapped_afresh_and_code_is_not() {
        let page = "# Title\n\none **two**\nthree four\n\n- five six `seven`\n\n```\na diagram that is wide\n```\n";
        assert_eq!(
            plain(page, 14),
            "Title\n\none two three\nfour\n\n• five six\n  seven\n\n    a diagram that is wide"
        );
    }

    #[test]
    fn a_table_that_is_too_wide_becomes_a_list() {
        let table = "| Key | Bits |\n|---|---|\n| apple | 5 and 7 |\n";
        assert_eq!(plain(table, 40), "  Key    Bits\n  apple  5 and 7");
        assert_eq!(plain(table, 15), "• Key: apple\n  Bits: 5 and 7");
    }
}
