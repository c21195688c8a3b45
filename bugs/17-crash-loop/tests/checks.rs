use subject::FilterBlock;
use testkit::{Rate, assert_all_present, check, keys};

#[check]
fn a_table_that_we_wrote_reads_back() {
    let (mut block, rows) = (FilterBlock::new(1_200, 7).unwrap(), keys("row-", 1_000));
    rows.iter().for_each(|row| block.add(row));
    let block = FilterBlock::decode(&block.encode()).expect("the block is sound");
    assert_all_present(&rows, |row| block.may_have(row));
    Rate::of_filter(9_600, 7, 1_000).assert_not_exceeded(10_000, |row| block.may_have(row));
    for hashes in [1, u8::MAX] {
        let empty = FilterBlock::new(8, hashes).unwrap();
        let read = FilterBlock::decode(&empty.encode());
        assert!(
            read == Ok(empty),
            "An empty table's block with {hashes} hashes is sound, but gave {read:?}."
        );
    }
}

#[check]
fn the_smallest_block_opens_and_damaged_ones_do_not() {
    let stored = [1, 1, 1, 0, 0, 0, 0xFF];
    let block = FilterBlock::decode(&stored).expect("one byte and one hash are enough");
    assert!(block.may_have(b"row") && block.encode() == stored, "The block was misread.");
    for length in 0..stored.len() {
        assert!(FilterBlock::decode(&stored[..length]).is_err(), "A block cut short was opened.");
    }
    assert_quarantined(&[1, 1, 1, 0, 0, 0, 0xFF, 0xFF]);
    assert_quarantined(&[2, 1, 1, 0, 0, 0, 0xFF]);
}

fn assert_quarantined(stored: &[u8]) {
    assert!(FilterBlock::decode(stored).is_err(), "The block {stored:02x?} was opened as sound.");
}

#[check]
fn the_reported_table_is_quarantined() {
    assert_quarantined(&[1, 7, 0, 0, 0, 0]);
}

#[check]
fn so_is_the_other_that_the_tool_wrote() {
    assert_quarantined(&[1, 0, 2, 0, 0, 0, 0, 0]);
}
