use bloom_filter::Params;
use modelled::Survey;
use testkit::check;

fn survey() -> Survey {
    Survey::new(Params::new(16, 1, 0).unwrap())
}

#[check]
fn the_sequencer_never_waits_for_the_radio() {
    model::check(|| {
        let survey = survey();
        (0..4).for_each(|_| survey.publish());
    });
}

#[check]
fn the_last_finding_reaches_the_shore() {
    model::check(|| {
        let (survey, mut last) = (survey(), None);
        let sequencer = || {
            survey.publish();
            survey.record(b"ACGT");
            survey.publish();
            survey.close();
        };
        model::race(
            ("the sequencer", sequencer),
            ("the radio", || survey.transmit(|snapshot| last = Some(snapshot))),
        );
        let last = bloom_snapshot::decode(&last.expect("something is sent")).unwrap();
        assert!(last.contains(b"ACGT"), "The shore never heard of the last fragment.");
    });
}
