use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use subject::{Limits, Lines, LinesError, Sample};
use testkit::{Rate, check, run_program};

fn draw(file: impl Read, limits: Limits, most: usize) -> Result<Sample, LinesError> {
    Sample::draw(Lines::new("words.txt", file, limits)?, most)
}

fn read(file: &[u8]) -> Sample {
    draw(file, Limits::default(), 100).unwrap_or_else(|error| panic!("{error}"))
}

fn sample(members: &[&str], held_out: &[&str]) -> Sample {
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    Sample { members: owned(members), held_out: owned(held_out) }
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn assert_refused(result: Result<Sample, LinesError>, words: &str) {
    let message = result.expect_err(&format!("expected an error that says {words:?}")).to_string();
    assert!(message.contains(words), "The error should say {words:?}, but says {message:?}.");
}

/// 10,000 members, and 8,000 held-out keys that are much like them.
fn inflections() -> Sample {
    let forms = |ending, count| (0..count).map(|stem| format!("kot{stem}{ending}")).collect();
    Sample { members: forms("", 10_000), held_out: forms("a", 8_000) }
}

#[check]
fn distinct_lines_are_dealt_to_each_side_in_turn() {
    let drawn = read(b"kot\nkota\nkota\nkotem\nkot\nKot\nkotu\n");
    let expected = sample(&["kot", "kotem", "kotu"], &["kota", "Kot"]);
    assert!(drawn == expected, "Expected {expected:?},\nbut drew {drawn:?}.");
    assert!(read(b"") == Sample::default(), "An empty file gave some keys.");
    let long: String = (0..10_000).map(|number| format!("{number}\n")).collect();
    for most in [5_000, usize::MAX] {
        let Sample { members, held_out } = draw(long.as_bytes(), Limits::default(), most).unwrap();
        let sides = (members.len(), held_out.len());
        assert!(sides == (5_000, 5_000), "10,000 distinct lines were dealt as {sides:?}.");
    }
}

#[check]
fn no_more_is_kept_than_was_asked_for() {
    let drawn = draw(&b"a\nb\nc\nd\ne\nf\n"[..], Limits::default(), 2).unwrap();
    assert!(drawn == sample(&["a", "c"], &["b", "d"]), "With a limit of 2, it drew {drawn:?}.");
    let memory_for = |distinct: u32| {
        let list: String = (0..10_000).map(|line| format!("{:5}\n", line % distinct)).collect();
        allocation_counter::measure(|| drop(draw(list.as_bytes(), Limits::default(), 2))).bytes_max
    };
    let extra = memory_for(10_000).saturating_sub(memory_for(4));
    assert!(extra < 10_000, "The lines after the sample was full took {extra} bytes.");
}

#[check]
fn a_list_is_the_same_however_it_was_saved() {
    let clean = "żuk\nkot\nNowy Sącz\n";
    let utf16 = "\u{FEFF}żuk\r\nkot\r\nNowy Sącz".encode_utf16().flat_map(u16::to_le_bytes);
    let saved: [(&str, Vec<u8>); 8] = [
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("a byte-order mark", format!("\u{FEFF}{clean}").into()),
        ("blank lines and spaces", clean.replace('\n', " \n\n\n\t\n ").into()),
        ("no final newline", clean.trim_end().into()),
        ("UTF-16", utf16.collect()),
        ("gzip", gzip(clean.as_bytes())),
        ("gzip and a mark", gzip(format!("\u{FEFF}{clean}").as_bytes())),
        ("two gzip members", [gzip(&clean.as_bytes()[..6]), gzip(&clean.as_bytes()[6..])].concat()),
    ];
    for (form, file) in saved {
        let drawn = read(&file);
        assert!(
            drawn == sample(&["żuk", "Nowy Sącz"], &["kot"]),
            "With {form}, it drew {drawn:?}."
        );
    }
}

#[check]
fn damage_is_reported_even_after_the_sample_is_full() {
    let draw_one = |file: &[u8]| draw(file, Limits::default(), 1);
    assert_refused(draw_one(b"a\nb\n\n\nc\n\xBFuk\n"), "words.txt, line 6: this is not UTF-8");
    assert_refused(draw_one(b"a\rb\rc\r"), "line 1: lines end in a bare carriage return");
    let mut packed = gzip(b"a\nb\nc\nd\n");
    assert_refused(draw_one(&packed[..packed.len() - 3]), "the gzip data is damaged");
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_refused(draw_one(&packed), "the gzip data is damaged");
}

#[check]
fn endless_input_is_refused() {
    let limits = Limits { line_bytes: 8, total_bytes: 100_000, lines: 150_000 };
    assert!(draw(&b"12345678\r\n"[..], limits, 1).is_ok(), "A line at the limit was refused.");
    assert_refused(draw(&b"a\n123456789\n"[..], limits, 1), "line 2: the line is longer");
    let two_lines = Limits { lines: 2, ..limits };
    assert!(draw(&b"a\nb\n"[..], two_lines, 1).is_ok(), "A file at the limit was refused.");
    assert_refused(draw(&b"a\nb\nc"[..], two_lines, 1), "limit of 2 lines");
    assert_refused(draw(io::repeat(b'a'), limits, 1), "limit of 8 bytes");
    assert_refused(draw(io::repeat(b'\n'), limits, 1), "limit of 100000 bytes");
    assert_refused(draw(&gzip(&[b'\n'; 200_000])[..], limits, 1), "limit of 100000 bytes");
}

#[check]
fn the_report_is_about_the_members_and_the_held_out_keys() {
    let sample = inflections();
    let report = sample.test(0.05, 25).unwrap();
    let params = bloom_sizing::params_for(10_000, 0.05, 25).unwrap();
    assert!(report.filter.params() == params, "The filter should have {params:?}.");
    let yeses =
        |keys: &[String]| keys.iter().filter(|key| report.filter.contains(key.as_bytes())).count();
    assert!(
        yeses(&sample.members) == 10_000 && report.false_negatives == 0,
        "A member is missing."
    );
    let (real, expected) = (report.real, yeses(&sample.held_out));
    assert!(
        (real.trials, real.false_positives) == (8_000, expected),
        "The filter says yes to {expected} of the 8000 held-out keys, but the report has {real:?}."
    );
    Rate::at_capacity(10_000, 0.05).assert_hits_near(expected, 8_000);
    assert!(sample.test(1.5, 25).is_err(), "A rate of 1.5 was accepted.");
}

#[check]
fn random_probes_meet_the_target_and_can_be_repeated() {
    let report = inflections().test(0.05, 25).unwrap();
    assert!(report.random.trials == 10_000, "There should be one random probe for each member.");
    Rate::at_capacity(10_000, 0.05).assert_hits_near(report.random.false_positives, 10_000);
    assert!(inflections().test(0.05, 25).unwrap() == report, "One seed gave two reports.");
}

#[check]
fn the_program_reports_on_a_file() {
    let list = &*testkit::scratch_file("words.gz");
    std::fs::write(list, gzip(b"kot\nkota\nkotem\nkotu\n")).unwrap();
    let output = run_program(crate::PROGRAM, &[list], b"");
    assert!(output.succeeded && output.stdout.starts_with("2 keys inserted"), "Got {output:?}.");
    let output = run_program(crate::PROGRAM, &["no-such-list.txt"], b"");
    assert!(!output.succeeded && output.stderr.contains("no-such-list.txt"), "Got {output:?}.");
}
