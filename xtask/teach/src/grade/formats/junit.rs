//! JUnit XML, with the attributes and the element text that GitLab reads.

use std::io;

use anyhow::Result;
use course::{CheckResult, Course, Status};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::title;
use crate::grade::score::{Gradebook, Graded};

type Xml = Writer<Vec<u8>>;

pub fn render(course: &Course, book: &Gradebook) -> Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let suites =
        |xml: &mut Xml| book.submissions.iter().try_for_each(|graded| suite(xml, course, graded));
    xml.create_element("testsuites").write_inner_content(suites)?;
    Ok(String::from_utf8(xml.into_inner())? + "\n")
}

fn suite(xml: &mut Xml, course: &Course, graded: &Graded) -> io::Result<()> {
    let items = || graded.sheet.iter().flat_map(|sheet| &sheet.items);
    let checks = || items().flat_map(|item| &item.checks);
    let errors = graded.error.iter().count();
    let counts = [
        ("tests", checks().count() + errors),
        ("failures", checks().filter(|it| it.status == Status::Failed).count()),
        ("skipped", checks().filter(|it| it.status == Status::NotStarted).count()),
        ("errors", errors),
    ]
    .map(|(name, count)| (name, count.to_string()));

    let element = xml.create_element("testsuite").with_attribute(("name", graded.name.as_str()));
    element
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|xml| {
            for item in items() {
                let class = format!("{}, {}", title(course, &item.id), graded.name);
                item.checks
                    .iter()
                    .try_for_each(|check| case(xml, &class, &check.name, outcome(check)))?;
            }
            graded
                .error
                .iter()
                .try_for_each(|error| case(xml, &graded.name, "grading", Some(("error", error))))
        })?;
    Ok(())
}

fn outcome(check: &CheckResult) -> Option<(&str, &str)> {
    match check.status {
        Status::Passed => None,
        Status::Failed => Some(("failure", &check.message)),
        Status::NotStarted => Some(("skipped", "Not started.")),
    }
}

fn case(xml: &mut Xml, class: &str, name: &str, outcome: Option<(&str, &str)>) -> io::Result<()> {
    let element =
        xml.create_element("testcase").with_attributes([("classname", class), ("name", name)]);
    match outcome {
        None => element.write_empty(),
        Some((tag, text)) => element.write_inner_content(|xml| {
            xml.create_element(tag).write_text_content(BytesText::new(text)).map(drop)
        }),
    }
    .map(drop)
}
