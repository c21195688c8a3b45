use std::thread;

use bloom_filter::Params;
use subject::{Gallery, Route};
use testkit::{Rate, assert_all_present, check, keys, text};

fn open(site: &str) -> Gallery {
    Gallery::open(site, Params::new(9_586, 7, 1).unwrap(), &["logo"])
}

#[check]
fn pictures_are_served_and_guesses_are_not() {
    let (mut gallery, ids) = (open("cats"), keys("picture-", 1_000));
    for id in &ids {
        gallery.upload(text(id));
    }
    assert!(gallery.route("logo") == Route::Bucket("cats/logo".into()), "An old picture is lost.");
    let is_served = |id: &[u8]| gallery.route(text(id)) != Route::NotFound;
    assert_all_present(&ids, is_served);
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(10_000, is_served);
}

#[check]
fn one_site_does_not_fill_up_another() {
    let (mut busy, quiet) = (open("cats"), open("dogs"));
    for id in testkit::strangers(1_000) {
        busy.upload(text(&id));
    }
    Rate::of_filter(9_586, 7, 1)
        .assert_not_exceeded(1_000, |id| quiet.route(text(id)) != Route::NotFound);
}

#[check]
fn an_upload_is_served_on_every_reload() {
    let mut workers = vec![open("cats"); 8];
    thread::scope(|scope| {
        scope.spawn(|| {
            workers[3].upload("sunset");
            keys("picture-", 999).iter().for_each(|id| _ = workers[3].upload(text(id)));
        });
    });
    let misses = workers.iter().filter(|it| it.route("sunset") == Route::NotFound).count();
    assert!(misses == 0, "\"sunset\" was uploaded, but {misses} of 8 requests for it got a 404.");
}
