use bloom_filter::Params;
use model::sync::mpsc::channel;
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
    model::check(|| {
        let survey = &survey();
        let ((has_begun, begun), (has_published, published)) = (channel(), channel());
        let sequencer = move || {
            survey.publish();
            model::note("goes on once the radio has begun to send");
            begun.recv().unwrap();
            survey.record(b"ACGT");
            survey.publish();
            has_published.send(()).unwrap();
            survey.close();
        };
        let mut storm = Some((has_begun, published));
        let send = move |_| {
            if let Some((has_begun, published)) = storm.take() {
                has_begun.send(()).unwrap();
                published.recv().unwrap();
            }
        };
        model::race(
            ("the sequencer", sequencer),
            ("the radio, in a storm", || survey.transmit(send)),
        );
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
    model::check(|| {
        let (survey, (has_arrived, arrived)) = (&survey(), channel());
        let sequencer = move || {
            survey.publish();
            survey.record(b"ACGT");
            survey.publish();
            model::note("the voyage goes on until the shore has heard of the fragment");
            arrived.recv().unwrap();
            survey.close();
        };
        let send = move |snapshot: Vec<u8>| {
            if bloom_snapshot::decode(&snapshot).unwrap().contains(b"ACGT") {
                _ = has_arrived.send(());
            }
        };
        model::race(("the sequencer", sequencer), ("the radio", || survey.transmit(send)));
    });
}
