use bloom_filter::{BloomFilter, Params};
use modelled::Scanner;
use testkit::check;

fn file(bits: u64, seed: u64) -> Vec<u8> {
    let mut signatures = BloomFilter::new(Params::new(bits, 2, seed).unwrap());
    signatures.insert(b"worm");
    bloom_snapshot::encode(&signatures)
}

#[check]
fn mail_at_six_sharp_is_scanned() {
    model::check(|| {
        let scanner = Scanner::start(&file(64, 1)[..]).unwrap();
        let (_, is_caught) = model::race(
            ("reload", || scanner.reload(&file(128, 2)[..])),
            ("is_suspect(worm)", || scanner.is_suspect(b"worm")),
        );
        assert!(is_caught, "\"worm\" is in the old file and the new, but was delivered.");
    });
}
