//! `cargo xtask book`: the lessons and the docs, as they are, bound by mdBook.

use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use course::{Course, Item, Track, Tree};

use crate::Items;

const PAGES: [(&str, &str); 3] = [
    ("Getting started", "docs/learning.md"),
    ("A primer", "docs/primer.md"),
    ("The model", "docs/model.md"),
];

const SETTINGS: &str = r#"
[book]
title = "Concurrent Bloom filters"
src = "pages"

[output.html]
no-section-label = true
playground.runnable = false
"#;

/// Build the lessons into a book, with mdBook
#[derive(clap::Args)]
pub struct Book {
    #[command(flatten)]
    items: Items,
    /// Add each reference's explanation
    #[arg(long)]
    solutions: bool,
}

impl Book {
    pub fn run(self, course: &Course) -> Result<()> {
        let folder: PathBuf = path::absolute(course.scratch().join("book"))?;
        let mut settings = Tree::default();
        settings.insert("book.toml", SETTINGS);
        settings.write_to(&folder)?;
        self.pages(course)?.mirror_to(&folder.join("pages"))?;

        let built = Command::new("mdbook").arg("build").arg(&folder).status();
        ensure!(
            built.context("cannot start mdbook; get it with `cargo install mdbook`")?.success(),
            "mdbook failed"
        );
        println!("Open {}", folder.join("book/index.html").display());
        Ok(())
    }

    /// Every page keeps its path, so the links between them hold.
    fn pages(&self, course: &Course) -> Result<Tree> {
        let mut pages = Tree::default();
        let docs = Tree::read(&course.root().join("docs"))?;
        pages.graft("docs", &docs);
        pages.retain(|path| PAGES.iter().any(|page| page.1 == path));
        let mut summary: String =
            PAGES.iter().map(|(title, path)| format!("[{title}]({path})\n")).collect();

        let (mut items, mut section) = (self.items.of(course)?, String::new());
        items.sort_by_key(|item| item.id);
        for item in items {
            let lesson = item.lesson()?;
            let heading = if item.id.track == Track::Bug {
                "Find the bug".to_owned()
            } else {
                format!("{:?}", lesson.level)
            };
            if heading != section {
                summary += &format!("\n# {heading}\n\n");
                section = heading;
            }
            summary += &format!("- [{}. {}]({}/README.md)\n", item.id, lesson.title, item.folder);
            pages.graft(&item.folder, &lesson_pages(item)?);
            if self.solutions {
                summary += &format!("  - [Why it works]({}/README.md)\n", item.solution_folder());
                pages.graft(&item.solution_folder(), &text_and_pictures(item.solution_path(""))?);
            }
        }
        pages.insert("SUMMARY.md", summary);
        Ok(pages)
    }
}

fn lesson_pages(item: &Item) -> Result<Tree> {
    let mut pages = text_and_pictures(item.path(""))?;
    let mut text = pages.text("README.md").context("a lesson is missing")? + "\n## Hints\n";
    for (hint, stage) in
        item.lesson()?.hints.iter().zip(["A nudge", "The approach", "Nearly the code"])
    {
        text += &format!("\n<details><summary>{stage}</summary>\n\n{hint}\n\n</details>\n");
    }
    pages.insert("README.md", text);
    Ok(pages)
}

fn text_and_pictures(folder: PathBuf) -> Result<Tree> {
    let mut files = Tree::read(&folder)?;
    files.retain(|path| path == "README.md" || path.ends_with(".svg") || path.ends_with(".png"));
    Ok(files)
}
