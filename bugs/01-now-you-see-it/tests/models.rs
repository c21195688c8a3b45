use bloom_filter::Params;
use modelled::{Gallery, Route};
use testkit::check;

#[check]
fn simultaneous_uploads_are_both_served() {
    model::check(|| {
        let gallery = Gallery::open("cats", Params::new(16, 1, 0).unwrap(), &[]);
        let (mut first, mut second) = (gallery.clone(), gallery.clone());
        model::race(
            ("upload(sunset)", || first.upload("sunset")),
            ("upload(kitten)", || second.upload("kitten")),
        );
        for id in ["sunset", "kitten"] {
            assert!(gallery.route(id) != Route::NotFound, "{id:?} was uploaded but gets a 404.");
        }
    });
    model::check(|| {
        let gallery = Gallery::open("cats", Params::new(16, 1, 0).unwrap(), &["sunset"]);
        let mut worker = gallery.clone();
        let (_, route) = model::race(
            ("upload(kitten)", || worker.upload("kitten")),
            ("route(sunset)", || gallery.route("sunset")),
        );
        assert!(route != Route::NotFound, "\"sunset\" is an old picture, but gets a 404.");
    });
    model::check(|| {
        let gallery = Gallery::open("cats", Params::new(16, 1, 0).unwrap(), &[]);
        let mut worker = gallery.clone();
        worker.upload("sunset");
        model::race(
            ("upload(kitten)", || worker.upload("kitten")),
            ("route(kitten), too early", || gallery.route("kitten")),
        );
        assert!(
            gallery.route("kitten") != Route::NotFound,
            "The upload of \"kitten\" has returned, but a reload still gets a 404."
        );
    });
}
