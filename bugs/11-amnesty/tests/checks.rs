use bloom_snapshot::decode;
use subject::BanList;
use testkit::{assert_all_present, check, keys, text};

/// What two other processes saved after banning `cheat0` to `cheat999`.
const SAVED: [&[u8]; 2] = [include_bytes!("europe.bloom"), include_bytes!("asia.bloom")];

fn assert_stops_the_cheats(list: &BanList) {
    assert_all_present(&keys("cheat", 1_000), |account| list.flags(text(account)));
    // The seed may be random, so the bound is one that no seed will reach.
    let held = keys("player", 2_000).iter().filter(|account| list.flags(text(account))).count();
    assert!(held <= 100, "{held} of 2,000 honest players were held; about 20 should be.");
}

#[check]
fn bans_survive_saving_and_loading() {
    let mut list = BanList::at_start_up();
    keys("cheat", 1_000).iter().for_each(|account| list.ban(text(account)));
    let file = list.save();
    let mistakes = keys("mistake", 20);
    mistakes.iter().for_each(|account| list.ban(text(account)));
    list.load(&file).expect("the file is sound");
    assert!(
        !mistakes.iter().all(|account| list.flags(text(account))),
        "Loading should replace the list, but bans that are not in the file remain."
    );
    assert!(list.load(&file[..100]).is_err(), "Half a file was accepted.");
    assert_stops_the_cheats(&list);
}

#[check]
fn new_servers_do_not_all_hash_alike() {
    let seed = || decode(&BanList::at_start_up().save()).unwrap().params().seed();
    assert!(seed() != seed(), "Two new servers hash alike, so one crafted name works on both.");
}

#[check]
fn bans_survive_patch_day() {
    for file in SAVED {
        let mut list = BanList::at_start_up();
        list.load(file).expect("the file is sound");
        assert_stops_the_cheats(&list);

        list.ban("latest cheat");
        let mut next_patch = BanList::at_start_up();
        next_patch.load(&list.save()).expect("the file is sound");
        assert_stops_the_cheats(&next_patch);
        assert!(next_patch.flags("latest cheat"), "A ban between two patch days was lost.");
    }
}
