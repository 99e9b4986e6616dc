use daybit_core::stats::Histogram;

#[test]
fn a_rank_counts_those_with_more() {
    let mut counts = Histogram::default();
    counts.add([(5, 2), (9, 1)]);
    counts.add([(5, 1), (1, 40)]);
    assert_eq!([10, 9, 6, 5, 1].map(|value| counts.rank_of(value)), [1, 1, 2, 2, 5]);
}

#[test]
fn with_very_many_values_it_stays_small_and_close() {
    let mut counts = Histogram::default();
    for shard in 0..64 {
        counts.add((0..2000).map(|index| ((index * 64 + shard + 1) * 7, 1)));
    }
    assert!(serde_json::to_string(&counts).unwrap().len() < 200_000);
    for place in [1, 500, 64_000, 128_000] {
        let (exact, found) = (128_001 - place as u32, counts.rank_of(place * 7));
        assert!((exact.saturating_sub(128)..=exact).contains(&found), "{found} for {exact}");
    }
}
