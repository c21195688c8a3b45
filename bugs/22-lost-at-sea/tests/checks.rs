use bloom_filter::Params;
use bloom_snapshot::{decode, encoded_len};
use subject::Survey;
use testkit::{Rate, assert_all_present, check, keys};

fn params() -> Params {
    Params::new(95_851, 7, 22).unwrap()
}

/// A hundred minutes' work on the fragments of one `species`, in which the radio sends nothing.
fn storm(survey: &Survey, species: &str) {
    for fragment in keys(species, 100) {
        survey.record(&fragment);
        survey.publish();
    }
}

fn sent_afterwards(survey: &Survey) -> Vec<Vec<u8>> {
    let mut sent = Vec::new();
    survey.close();
    survey.transmit(|snapshot| sent.push(snapshot));
    sent
}

#[check]
fn the_shore_ends_up_with_every_fragment() {
    let survey = Survey::new(params());
    storm(&survey, "ACGT");
    let last = decode(sent_afterwards(&survey).last().expect("something is sent")).unwrap();
    assert_all_present(&keys("ACGT", 100), |fragment| last.contains(fragment));
    Rate::of_filter(95_851, 7, 100).assert_not_exceeded(1_000, |fragment| last.contains(fragment));
}

#[check]
fn the_sequencer_survives_a_storm() {
    let survey = Survey::new(params());
    // What matters is that it stops growing. Where it stops depends on task 5's buffers too.
    storm(&survey, "ACGT");
    let bytes = allocation_counter::measure(|| storm(&survey, "TTAG")).bytes_current;
    assert!(
        bytes < encoded_len(params()) as i64,
        "After 100 minutes of bad weather, memory is still growing: by {bytes} bytes in the next 100."
    );
}

#[check]
fn the_shore_soon_catches_up() {
    let survey = Survey::new(params());
    storm(&survey, "ACGT");
    let sent = sent_afterwards(&survey).len();
    assert!(
        sent <= 2,
        "After the storm, it took {sent} transmissions to bring the shore up to date."
    );
}
