use bloom_filter::{BloomFilter, Params};
use subject::Scanner;
use testkit::{Rate, assert_all_present, check, keys};

fn file(family: &str, (bits, hashes, seed): (u64, u32, u64)) -> Vec<u8> {
    let mut signatures = BloomFilter::new(Params::new(bits, hashes, seed).unwrap());
    keys(family, 500).iter().for_each(|digest| signatures.insert(digest));
    bloom_snapshot::encode(&signatures)
}

const USUAL: (u64, u32, u64) = (9_586, 7, 23);

fn scanner() -> Scanner {
    Scanner::start(&file("worm-", USUAL)[..]).expect("the file is sound")
}

fn assert_catches(scanner: &Scanner, family: &str) {
    assert_all_present(&keys(family, 500), |digest| scanner.is_suspect(digest));
    Rate::at_capacity(500, 0.01).assert_not_exceeded(2_000, |digest| scanner.is_suspect(digest));
}

#[check]
fn an_ordinary_days_update_takes_effect() {
    let scanner = scanner();
    scanner.reload(&file("trojan-", USUAL)[..]).expect("the file is sound");
    assert_catches(&scanner, "trojan-");
    let kept = keys("worm-", 500).iter().filter(|digest| scanner.is_suspect(digest)).count();
    assert!(kept <= 20, "{kept} of 500 signatures that the update withdrew are still in force.");
}

#[check]
fn a_damaged_update_changes_nothing() {
    let (scanner, mut damaged) = (scanner(), file("trojan-", (19_172, 5, 1)));
    damaged[100] ^= 1;
    assert!(scanner.reload(&damaged[..]).is_err(), "A damaged file was accepted.");
    assert_catches(&scanner, "worm-");
}

#[check]
fn every_update_takes_effect_or_raises_an_alert() {
    for shape in [(19_172, 7, 23), (6_000, 7, 23), (9_586, 5, 23), (9_586, 7, 24)] {
        let scanner = scanner();
        let is_accepted = scanner.reload(&file("trojan-", shape)[..]).is_ok();
        assert_catches(&scanner, if is_accepted { "trojan-" } else { "worm-" });
        scanner.reload(&file("virus-", USUAL)[..]).expect("the file is like the first");
        assert_catches(&scanner, "virus-");
    }
}
