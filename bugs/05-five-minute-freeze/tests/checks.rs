use bloom_filter::Params;
use subject::Impressions;
use testkit::{Rate, assert_all_present, check, keys, text};

#[check]
fn a_restored_campaign_remembers_its_viewers() {
    let (campaign, viewers) =
        (Impressions::new(Params::new(9_586, 7, 5).unwrap()), keys("viewer-", 1_000));
    viewers.iter().for_each(|viewer| campaign.record(text(viewer), 1));
    let mut bucket = Vec::new();
    campaign.back_up(&mut bucket).unwrap();
    let restored = Impressions::restore(&bucket).expect("the backup can be read");
    let has_seen = |viewer: &[u8]| !restored.is_worth_a_bid(text(viewer), 1);
    assert_all_present(&viewers, has_seen);
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(10_000, has_seen);
}
