use std::cell::{Cell, RefCell};
use std::process::Command;

use bloom_filter::{BloomFilter, Params, mix};
use bloom_lines::{Limits, Lines, LinesError};
use subject::{CheckError, Checker, Digest, Entry, List, Prefix, RATE, Remote};
use testkit::{Output, Rate, check, run_program};
use web_testkit::Daemon;

use crate::PROGRAM;

/// The SHA-1 of "password".
const PASSWORD: &str = "5BAA61E4C9B93F3F0682250B6CF8331B7EE68FD8";

fn read(text: &str) -> Result<List, LinesError> {
    List::read(Lines::new("list.txt", text.as_bytes(), Limits::default())?)
}

/// As good as a digest, and far quicker to make.
fn made_up(number: u64) -> Digest {
    let words = [0, 1, 2].map(|word| mix(3 * number + word + 1).to_le_bytes());
    Digest(words.as_flattened()[..20].try_into().unwrap())
}

#[track_caller]
fn assert_keeps_secret(password: &str, text: &str) {
    let digest = Entry { digest: Digest::of(password.as_bytes()), count: 0 }.to_string();
    let shouted = text.to_uppercase();
    assert!(
        !shouted.contains(&password[..6].to_uppercase()) && !shouted.contains(&digest[..10]),
        "This gives away a password or its digest:\n{text}"
    );
}

#[check]
fn a_list_is_the_same_however_it_was_saved() {
    let (low, high) = ("0".repeat(40), "F".repeat(40));
    let clean = format!("{low}:1\n{PASSWORD}:10000000001\n{high}:2\n");
    let untidy = format!(
        "\u{FEFF}{PASSWORD}:10000000000\r\n{high}:2\r\n\r\n{}:10000000001 \r\n{low}:1\r\n{PASSWORD}:3",
        PASSWORD.to_lowercase()
    );
    for text in [&clean, &untidy] {
        let seen: String =
            read(text).unwrap().entries().iter().map(|it| format!("{it}\n")).collect();
        assert!(seen == clean, "The list {text:?} was read as\n{seen}");
    }
}

#[check]
fn a_bad_line_is_an_error_with_its_place_but_not_its_text() {
    for line in
        ["hunter2", "hunter2:5", &format!("{}:5", &PASSWORD[..32]), &format!("{PASSWORD}:many")]
    {
        let outcome = read(&format!("{PASSWORD}:1\n\n{line}\n"));
        let message =
            outcome.err().unwrap_or_else(|| panic!("{line:?} was passed over.")).to_string();
        assert!(message.starts_with("list.txt, line 3"), "The error for line 3 is {message:?}.");
        assert!(
            !message.contains(&line[..7]),
            "The error quotes what may be a password: {message}"
        );
    }
    let outcome = read(&format!("{PASSWORD}:1\n\0\n"));
    assert!(outcome.is_err(), "`Lines` could not read line 2, but the list was taken for whole.");
}

#[check]
fn a_range_has_all_the_entries_with_its_prefix_and_no_others() {
    let hashes = ["5BAA5F", "5BAA60", "5BAA6F", "5BAA70", "FFFFFF"];
    let list = read(&hashes.map(|start| format!("{start:0<40}:1\n")).concat()).unwrap();
    for (prefix, expected) in [("00000", 0..0), ("5BAA6", 1..3), ("FFFFF", 4..5)] {
        let range = list.range(Prefix::parse(prefix).unwrap());
        let starts: Vec<_> = range.iter().map(|entry| entry.to_string()[..6].to_owned()).collect();
        assert!(starts == hashes[expected], "Of {hashes:?}, the range {prefix} has {starts:?}.");
    }
}

#[check]
fn the_filter_holds_whole_digests_at_the_promised_rate() {
    const LISTED: u64 = 20_000;
    let lines =
        (0..LISTED).map(|number| format!("{}\n", Entry { digest: made_up(number), count: 1 }));
    let filter = read(&lines.collect::<String>()).unwrap().filter();
    let is_hit = |&number: &u64| filter.contains(&made_up(number).0);
    assert!((0..LISTED).all(|it| is_hit(&it)), "A listed digest's 20 bytes are not in the filter.");
    let hits = (LISTED..2 * LISTED).filter(is_hit).count();
    Rate::at_capacity(LISTED as usize, RATE).assert_hits_at_most(hits, LISTED as usize);
    let bits_each = filter.params().bits() / LISTED;
    assert!(
        bits_each < 20,
        "Clients would download {bits_each} bits a password, where 15 will do."
    );
    assert!(!read("").unwrap().filter().contains(b"x"), "An empty list's filter says yes.");
}

const LATIN_1: &[u8] = b"caf\xE9";

/// Its filter says maybe to "password", [`LATIN_1`] and "unlucky". The last is not listed.
#[derive(Default)]
struct Nosy {
    heard: RefCell<Vec<String>>,
    is_down: Cell<bool>,
}

impl Remote for &Nosy {
    fn filter(&self) -> Result<BloomFilter, CheckError> {
        self.heard.borrow_mut().push("filter".into());
        let mut filter = BloomFilter::new(Params::new(1_000, 7, 0).unwrap());
        [b"password", LATIN_1, b"unlucky"].iter().for_each(|it| filter.insert(&Digest::of(it).0));
        Ok(filter)
    }

    fn range(&self, prefix: Prefix) -> Result<Vec<Entry>, CheckError> {
        self.heard.borrow_mut().push(prefix.to_string());
        let lines = [format!("{:0<40}:1", prefix.to_string()), format!("{PASSWORD}:9")];
        let entries = lines.iter().map(|line| line.parse::<Entry>().unwrap());
        let entries = entries.chain([Entry { digest: Digest::of(LATIN_1), count: 2 }]);
        let entries = entries.filter(|entry| entry.digest.prefix() == prefix).collect();
        if self.is_down.get() { Err(CheckError("it is down".into())) } else { Ok(entries) }
    }
}

#[check]
fn answers_are_exact_and_sound_passwords_stay_at_home() {
    let server = Nosy::default();
    let checker = Checker::new(&server).unwrap();
    for (password, expected) in
        [("a sound one", None), ("password", Some(9)), ("password ", None), ("unlucky", None)]
    {
        let seen = checker.times_seen(password.as_bytes()).unwrap();
        assert!(seen == expected, "{password:?} was seen {seen:?} times, not {expected:?}.");
    }
    let heard = server.heard.take();
    assert!(heard.len() == 3, "One filter and two maybes make three requests, not {heard:?}.");
    let seen = checker.times_seen(LATIN_1).unwrap();
    assert!(seen == Some(2), "A listed password that is not UTF-8 was seen {seen:?} times, not 2.");

    let checker = Checker::new(&server).unwrap();
    server.is_down.set(true);
    let Err(error) = checker.times_seen(b"unlucky") else {
        panic!("A maybe was settled without the server.")
    };
    assert_keeps_secret("unlucky", &error.0);
}

/// Serves the passwords hunter0 to hunter999.
fn serve_sample() -> Daemon {
    let list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&list, run_program(PROGRAM, &["sample", "1000"], b"").stdout).unwrap();
    let mut command = Command::new(PROGRAM);
    Daemon::try_start(command.args(["serve", "--listen=127.0.0.1:0"]).arg(list.path())).unwrap()
}

fn run_client(server: &Daemon, input: &[u8]) -> Output {
    run_program(PROGRAM, &["check", &format!("--server={}", server.origin())], input)
}

#[check]
fn over_http_no_password_is_ever_printed() {
    let server = serve_sample();
    let bearer = format!("Bearer {}", web::token().unwrap_or_default());
    let status = server
        .send("GET", &format!("/range/{PASSWORD}"), &[("authorization", bearer.trim())], b"")
        .status;
    assert!(status == 400, "A request with a whole digest got a {status}.");

    let client = run_client(&server, b"hunter1 \r\nhunter 1\n");
    let expected = "line 1: breached (count 500)\nline 2: not on the list\n";
    assert!(client.stdout == expected && !client.succeeded, "The client did this: {client:?}");

    assert_keeps_secret("hunter1", &(client.stderr + &server.output()));
}

#[check]
fn the_client_never_passes_input_that_it_has_not_understood() {
    let server = serve_sample();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (form, input, reason) in [
        ("no input", Vec::new(), "no password"),
        ("blank lines", b" \r\n\n".into(), "no password"),
        ("UTF-16 with no byte-order mark", utf16("hunter1\n"), "UTF-8"),
    ] {
        let client = run_client(&server, &input);
        assert!(
            !client.succeeded && client.stdout.is_empty() && client.stderr.contains(reason),
            "The client should refuse {form}, but did this: {client:?}"
        );
    }
    let client = run_client(&server, &utf16("\u{FEFF}hunter1\r\n"));
    assert!(
        !client.succeeded && client.stdout.contains("breached"),
        "The client should read UTF-16 that has its mark, but did this: {client:?}"
    );
}
