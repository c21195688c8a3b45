use std::io::{self, Read};

use bloom_filter::{BloomFilter, Params};
use model::Model;
use modelled::Scanner;
use testkit::check;

fn file(bits: u64, seed: u64) -> Vec<u8> {
    let mut signatures = BloomFilter::new(Params::new(bits, 2, seed).unwrap());
    signatures.insert(b"worm");
    bloom_snapshot::encode(&signatures)
}

#[check]
fn mail_at_six_sharp_is_scanned() {
    let (old, roomier) = (&file(64, 1)[..], &file(128, 2)[..]);
    for (label, files) in [
        ("reload, with another shape", &[roomier][..]),
        ("reload, with the same shape", &[old]),
        ("reload another shape, then the first", &[roomier, old]),
    ] {
        // Beside two reloads, a lookup that retries has too many schedules to try them all.
        let max_preemptions = (files.len() > 1).then_some(3);
        Model { max_preemptions, ..Model::default() }.check(|| {
            let scanner = Scanner::start(old).unwrap();
            let ((), is_caught) = model::race(
                (label, || files.iter().for_each(|&file| _ = scanner.reload(file))),
                ("is_suspect(worm)", || scanner.is_suspect(b"worm")),
            );
            assert!(is_caught, "\"worm\" is in the old file and the new, but was delivered.");
        });
    }
    model::check(|| {
        let scanner = Scanner::start(old).unwrap();
        _ = model::race(
            ("reload, with another shape", || scanner.reload(roomier)),
            ("reload, with the same shape", || scanner.reload(old)),
        );
        assert!(
            scanner.is_suspect(b"worm"),
            "\"worm\" is in both files, but is delivered after the two reloads."
        );
    });
}

/// The end of a file, which is so slow to come that a message arrives meanwhile.
struct SlowEnd<'a>(Option<&'a Scanner>);

impl Read for SlowEnd<'_> {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if let Some(scanner) = self.0.take() {
            model::thread::scope(|scope| {
                let delivery = scope.spawn(|| {
                    model::note("the file is still being read, and a message arrives");
                    assert!(
                        !scanner.is_suspect(b"letter"),
                        "Clean mail was held up in the sandbox."
                    );
                    scanner.is_suspect(b"worm")
                });
                assert!(delivery.join().unwrap(), "\"worm\" was delivered during a reload.");
            });
        }
        Ok(0)
    }
}

#[check]
fn mail_flows_while_the_file_is_read() {
    model::check(|| {
        let scanner = Scanner::start(&file(64, 1)[..]).unwrap();
        scanner.reload(file(64, 1).chain(SlowEnd(Some(&scanner)))).unwrap();
    });
}
