//! A set of small numbers, one bit each.

use std::ops::{BitAndAssign, BitOrAssign, BitXorAssign};

#[derive(Clone, Debug, Default)]
pub struct Bitmap {
    words: Vec<u64>,
}

fn word_of(index: u32) -> usize {
    (index / u64::BITS) as usize
}

fn bit_of(index: u32) -> u64 {
    1 << (index % u64::BITS)
}

impl Bitmap {
    /// Number n is bit n mod 8 of byte n / 8, counted from the low end.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (whole, rest) = bytes.as_chunks();
        let last =
            (!rest.is_empty()).then(|| rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        Self { words: whole.iter().map(|&word| u64::from_le_bytes(word)).chain(last).collect() }
    }

    /// Without trailing zero bytes, so an empty set is no bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.words.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        bytes
    }

    pub fn contains(&self, index: u32) -> bool {
        self.words.get(word_of(index)).is_some_and(|word| word & bit_of(index) != 0)
    }

    /// Adds or removes a number, and says whether that changed the set.
    pub fn set(&mut self, index: u32, present: bool) -> bool {
        let changes = self.contains(index) != present;
        if changes {
            self.grow(word_of(index) + 1);
            self.words[word_of(index)] ^= bit_of(index);
        }
        changes
    }

    pub fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub fn count_in_both(&self, other: &Self) -> u32 {
        self.words.iter().zip(&other.words).map(|(ours, theirs)| (ours & theirs).count_ones()).sum()
    }

    /// Smallest first.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.words.iter().zip((0..).step_by(64)).flat_map(|(&word, base)| {
            let without_lowest = |rest: &u64| Some(rest & rest.wrapping_sub(1));
            let remainders = std::iter::successors(Some(word), without_lowest).take_while(|&rest| rest != 0);
            remainders.map(move |rest| base + rest.trailing_zeros())
        })
    }

    fn grow(&mut self, words: usize) {
        self.words.resize(self.words.len().max(words), 0);
    }

    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        self.words.iter_mut().zip(&other.words).for_each(|(ours, &theirs)| *ours = operation(*ours, theirs));
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl FromIterator<u32> for Bitmap {
    fn from_iter<I: IntoIterator<Item = u32>>(indices: I) -> Self {
        let mut bitmap = Self::default();
        for index in indices {
            bitmap.set(index, true);
        }
        bitmap
    }
}

impl BitAndAssign<&Self> for Bitmap {
    fn bitand_assign(&mut self, other: &Self) {
        self.words.truncate(other.words.len());
        self.combine(other, |ours, theirs| ours & theirs);
    }
}

impl BitOrAssign<&Self> for Bitmap {
    fn bitor_assign(&mut self, other: &Self) {
        self.grow(other.words.len());
        self.combine(other, |ours, theirs| ours | theirs);
    }
}

impl BitXorAssign<&Self> for Bitmap {
    fn bitxor_assign(&mut self, other: &Self) {
        self.grow(other.words.len());
        self.combine(other, |ours, theirs| ours ^ theirs);
    }
}
