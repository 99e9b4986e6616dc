use super::fuzz_rounds;
use crate::import::batches;
use crate::server::{OutOfCpu, Size};

#[test]
fn fuzz_everything_arrives_once_and_in_order_whatever_the_server_can_handle() {
    for mut rng in fuzz_rounds() {
        let items: Vec<(usize, usize)> =
            (0..rng.usize(..60)).map(|index| (index, rng.usize(1..12))).collect();
        let (most, handled) = (rng.usize(1..200), rng.usize(1..200));
        let (mut arrived, mut refusals) = (Vec::new(), 0);
        let sent = batches::send(
            items.iter().copied(),
            |item| item.1,
            most,
            |batch, size| {
                let weight: usize = batch.iter().map(|item| item.1).sum();
                assert!(weight <= most || batch.len() == 1);
                if size == Size::CanShrink && weight > handled {
                    refusals += 1;
                    return Err(anyhow::Error::new(OutOfCpu).context("refused"));
                }
                arrived.extend_from_slice(batch);
                Ok(())
            },
        );
        sent.unwrap();
        assert_eq!(arrived, items);
        assert!(refusals <= most.ilog2(), "the smaller size is kept");
    }
}
