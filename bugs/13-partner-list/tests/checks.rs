use bloom_filter::{BloomFilter, Params};
use subject::StolenCards;
use testkit::{Rate, assert_all_present, check, keys};

const BITS: u64 = 9_586;
const HASHES: u32 = 7;
const SEED: u64 = 13;

fn ours() -> StolenCards {
    let mut screen = StolenCards::new(Params::new(BITS, HASHES, SEED).unwrap());
    keys("ours-", 500).iter().for_each(|card| screen.report(card));
    screen
}

fn theirs(bits: u64, hashes: u32, seed: u64, cards: usize) -> BloomFilter {
    let mut list = BloomFilter::new(Params::new(bits, hashes, seed).unwrap());
    keys("theirs-", cards).iter().for_each(|card| list.insert(card));
    list
}

fn assert_refers(screen: &StolenCards, owner: &str, event: &str) {
    let cards = keys(&format!("{owner}-"), 500);
    let approved = cards.iter().filter(|card| !screen.refers(card)).count();
    assert!(approved == 0, "{event}, yet {approved} of the 500 cards of {owner} are approved.");
}

fn assert_honoured_or_refused(list: BloomFilter) {
    let (mut screen, params) = (ours(), list.params());
    if screen.merge(&list).is_err() {
        assert!(screen == ours(), "The list was refused, but the screen has changed.");
        return;
    }
    assert_refers(&screen, "theirs", "The list was acknowledged");
    assert_refers(&screen, "ours", "A merge only adds");
    _ = screen.merge(&BloomFilter::new(params));
    assert_refers(&screen, "theirs", "A later list only adds");
    let overfull = theirs(params.bits(), params.hashes(), params.seed(), 20_000);
    assert!(screen.merge(&overfull).is_err(), "An overfull list with {params:?} was accepted.");
}

#[check]
fn the_other_members_lists_work() {
    let mut screen = ours();
    screen.merge(&theirs(BITS, HASHES, SEED, 500)).expect("the list is sound");
    assert_all_present(&[keys("ours-", 500), keys("theirs-", 500)].concat(), |card| {
        screen.refers(card)
    });
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(10_000, |card| screen.refers(card));
}

#[check]
fn an_overfull_list_changes_nothing() {
    let mut screen = ours();
    assert!(screen.merge(&theirs(BITS, HASHES, SEED, 5_000)).is_err(), "It was accepted.");
    assert!(screen == ours(), "The list was refused, but the screen has changed.");
}

#[check]
fn the_northern_banks_list_is_honoured_or_refused() {
    for bits in [2 * BITS, BITS / 2, BITS - 20] {
        assert_honoured_or_refused(theirs(bits, HASHES, SEED, 500));
    }
}

#[check]
fn so_is_the_harbour_banks() {
    assert_honoured_or_refused(theirs(BITS, HASHES - 2, SEED, 500));
}

#[check]
fn so_is_the_farmers_banks() {
    assert_honoured_or_refused(theirs(BITS, HASHES, SEED + 1, 500));
}
