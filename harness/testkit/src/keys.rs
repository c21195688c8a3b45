//! Keys to insert, and keys that never are.

/// `prefix0`, `prefix1`, and so on.
pub fn keys(prefix: &str, count: usize) -> Vec<Vec<u8>> {
    (0..count).map(|index| format!("{prefix}{index}").into_bytes()).collect()
}

/// Keys that no check inserts.
pub fn strangers(count: usize) -> Vec<Vec<u8>> {
    keys("stranger-", count)
}

/// A key as a message shows it.
pub fn quoted(key: &[u8]) -> String {
    format!("\"{}\"", key.escape_ascii())
}

/// Asserts that there is no false negative.
#[track_caller]
pub fn assert_all_present(keys: &[Vec<u8>], mut contains: impl FnMut(&[u8]) -> bool) {
    assert_none_missing(keys, &mut contains);
}

#[track_caller]
fn assert_none_missing(keys: &[Vec<u8>], contains: &mut dyn FnMut(&[u8]) -> bool) {
    let missing: Vec<_> = keys.iter().filter(|key| !contains(key)).collect();
    match missing[..] {
        [] => {}
        [key] => panic!("{} was inserted but is reported absent.", quoted(key)),
        [key, ..] => panic!(
            "{} of {} inserted keys are reported absent, such as {}.",
            missing.len(),
            keys.len(),
            quoted(key)
        ),
    }
}

/// A key from [`keys`] or [`strangers`], for code that takes text.
#[track_caller]
pub fn text(key: &[u8]) -> &str {
    str::from_utf8(key).expect("generated keys are ASCII")
}
