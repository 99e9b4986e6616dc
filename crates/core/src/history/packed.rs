//! A history as bytes, for storage, where years of months are slow as JSON.
//!
//! Each mask that is not empty takes six bytes, low byte first: a `u16` that is three times the months since
//! January 1900, plus 1 for the made-up mask or 2 for the excused one, and then the mask.
//!
//! Paused days and rest days need no masks of their own. No day is both excused and done, so that pair of bits is free
//! to mean "paused". Likewise, excused and made up means "rest day".

use crate::{Date, History, Mask, MonthMasks};

const RECORD_BYTES: usize = 6;

impl History {
    pub fn to_bytes(&self) -> Vec<u8> {
        let (first_month, mut bytes) = (Date::EARLIEST.month(), Vec::new());
        for (month, MonthMasks { mask, made_up_mask, excused_mask, rest_mask, paused_mask }) in self.months()
        {
            let places = (3 * (month - first_month) as u16)..;
            for (mask, place) in
                [mask | paused_mask, made_up_mask | rest_mask, excused_mask].into_iter().zip(places)
            {
                if !mask.is_empty() {
                    bytes.extend(place.to_le_bytes());
                    bytes.extend(mask.0.to_le_bytes());
                }
            }
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let place = |record: &[u8; RECORD_BYTES]| usize::from(u16::from_le_bytes([record[0], record[1]]));
        let first_month = Date::EARLIEST.month();
        let months = bytes.as_chunks().0.chunk_by(|a, b| place(a) / 3 == place(b) / 3).map(|records| {
            let mut masks = [Mask::EMPTY; 3];
            for record @ &[_, _, mask @ ..] in records {
                masks[place(record) % 3] = Mask(u32::from_le_bytes(mask));
            }
            let [first, second, excused_mask] = masks;
            let masks = MonthMasks {
                mask: first - excused_mask,
                made_up_mask: second - excused_mask,
                excused_mask,
                rest_mask: second & excused_mask,
                paused_mask: first & excused_mask,
            };
            (first_month + (place(&records[0]) / 3) as i32, masks)
        });
        Self(months.collect())
    }
}
