use std::io::{self, Write};

use bloom_filter::Params;
use model::sync::mpsc::{Receiver, Sender, channel};
use modelled::Impressions;
use testkit::check;

fn campaign() -> Impressions {
    Impressions::new(Params::new(16, 1, 0).unwrap())
}

/// So slow that a whole auction takes place during one of its calls, a write or a flush.
struct FarAway {
    quick_calls_left: usize,
    auction: Option<(Sender<()>, Receiver<()>)>,
}

impl Write for FarAway {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.quick_calls_left > 0 {
            self.quick_calls_left -= 1;
        } else if let Some((upload_started, auction_ended)) = self.auction.take() {
            upload_started.send(()).unwrap();
            auction_ended.recv().unwrap();
        }
        Ok(())
    }
}

#[check]
fn auctions_go_on_at_five_past_twelve() {
    for quick_calls_left in 0..4 {
        model::check(|| {
            let campaign = &campaign();
            let ((started, upload_started), (auction_ended, ended)) = (channel(), channel());
            let mut bucket = FarAway { quick_calls_left, auction: Some((started, ended)) };
            let bid = move || {
                // An error means that the backup made fewer calls.
                if upload_started.recv().is_ok() {
                    assert!(
                        campaign.is_worth_a_bid("viewer", 1),
                        "A new viewer got no bid during the upload."
                    );
                    campaign.record("viewer", 1);
                    auction_ended.send(()).unwrap();
                }
            };
            model::race(
                ("a slow backup", move || campaign.back_up(&mut bucket).unwrap()),
                ("an auction", bid),
            );
        });
    }
}

#[check]
fn neither_an_impression_nor_a_backup_is_skipped() {
    model::check(|| {
        let (campaign, mut bucket) = (campaign(), Vec::new());
        campaign.record("early", 1);
        let auctions = || {
            campaign.record("late", 1);
            for viewer in ["early", "late"] {
                assert!(
                    !campaign.is_worth_a_bid(viewer, 1),
                    "{viewer:?} would see the advert twice."
                );
            }
            assert!(campaign.is_worth_a_bid("new", 1), "A new viewer got no bid.");
        };
        model::race(
            ("back_up", || campaign.back_up(&mut bucket).unwrap()),
            ("record(late), then auctions", auctions),
        );
        assert!(!campaign.is_worth_a_bid("late", 1), "An impression was dropped.");
        let restored = Impressions::restore(&bucket).expect("the backup can be read");
        assert!(!restored.is_worth_a_bid("early", 1), "The backup lacks an earlier impression.");

        let mut next = Vec::new();
        campaign.back_up(&mut next).unwrap();
        let restored = Impressions::restore(&next).expect("the backup can be read");
        assert!(
            !restored.is_worth_a_bid("late", 1),
            "\"late\" was recorded during one backup, and is missing from the next."
        );
    });
    model::check(|| {
        let campaign = campaign();
        model::race(
            ("record(early)", || campaign.record("early", 1)),
            ("record(late)", || campaign.record("late", 1)),
        );
        for viewer in ["early", "late"] {
            assert!(
                !campaign.is_worth_a_bid(viewer, 1),
                "The impression of {viewer:?} was dropped."
            );
        }
    });
}
