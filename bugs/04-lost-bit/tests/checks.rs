use bloom_filter::Params;
use subject::{Revocations, Screening};
use testkit::{Rate, check};

fn with_a_thousand_revoked() -> (Revocations, Vec<String>) {
    let list = Revocations::new(Params::new(9_586, 7, 4).unwrap());
    let tokens: Vec<_> = (0..1_000).map(|index| format!("token-{index}")).collect();
    tokens.iter().chain(&tokens).for_each(|token| list.revoke(token));
    (list, tokens)
}

#[check]
fn a_revoked_token_is_verified() {
    let (list, tokens) = with_a_thousand_revoked();
    for token in tokens {
        assert!(list.screen(&token) == Screening::Verify, "{token} was revoked but is admitted.");
    }
}

#[check]
fn most_good_tokens_go_straight_through() {
    let (list, _) = with_a_thousand_revoked();
    Rate::of_filter(9_586, 7, 1_000).assert_not_exceeded(10_000, |token| {
        list.screen(str::from_utf8(token).unwrap()) == Screening::Verify
    });
}
