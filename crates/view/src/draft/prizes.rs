//! The items of a draft, and the prizes and costs that hold them.
//!
//! A prize points at an item's row, and so follows it while its id is being typed.

use std::collections::BTreeMap;

use daybit_api::Name;
use daybit_core::rules::{Item, MAX_ITEM_COUNT};
use daybit_core::{Items, Prize, Rules};

use super::{Draft, Extra, THRESHOLD_FIELDS};
use crate::mistake::{Mistake, Reason, required};

#[derive(Clone, Default)]
pub struct ItemRow {
    pub id: String,
    pub label: String,
    /// Once an item is saved its id cannot be edited, since users hold it by that.
    pub is_saved: bool,
}

impl ItemRow {
    pub(super) fn all_of(rules: &Rules) -> Vec<Self> {
        let row = |(id, Item { label }): (&String, &Item)| Self {
            id: id.clone(),
            label: label.clone(),
            is_saved: true,
        };
        rules.items.iter().map(row).collect()
    }

    pub fn field(at: usize, name: &str) -> String {
        format!("items[{at}].{name}")
    }

    /// Empty for a blank row.
    pub fn title(&self) -> &str {
        if self.label.trim().is_empty() { self.id.trim() } else { self.label.trim() }
    }

    fn parse(&self, at: usize) -> Result<(String, Item), Mistake> {
        let id = required::<Name>(&self.id, &Self::field(at, "id"))?.to_string();
        let item = (id, Item { label: self.label.trim().to_owned() });
        let alone = Rules { items: [item.clone()].into(), ..Rules::default() };
        alone.validate().map_err(|_| Mistake::at(&Self::field(at, "label")))?;
        Ok(item)
    }
}

#[derive(Clone)]
pub struct ItemCount {
    /// The item's place among the draft's [`ItemRow`]s.
    pub item: usize,
    pub count: String,
}

#[derive(Clone, Default)]
pub struct TypedPrize {
    pub points: String,
    pub items: Vec<ItemCount>,
}

impl TypedPrize {
    pub(super) fn of(prize: &Prize, rows: &[ItemRow]) -> Self {
        let count = |(id, count): (&str, i64)| {
            Some(ItemCount { item: rows.iter().position(|row| row.id == id)?, count: count.to_string() })
        };
        Self { points: prize.points.to_string(), items: prize.items.iter().filter_map(count).collect() }
    }
}

/// Where in a draft a prize or a cost is.
#[derive(Clone, Copy, Debug)]
pub enum PrizeAt {
    Day(usize),
    Threshold { kind: usize, row: usize },
    MakeUp,
    Freeze,
}

impl PrizeAt {
    /// The field that a mistake in its points names. All the rows of a table of thresholds share one.
    pub fn field(self) -> String {
        match self {
            Self::Day(day) => format!("rewards.daily[{day}]"),
            Self::Threshold { kind, .. } => THRESHOLD_FIELDS[kind].to_owned(),
            Self::MakeUp => "make_ups.cost".to_owned(),
            Self::Freeze => "freezes.cost".to_owned(),
        }
    }

    pub fn count_field(self, line: usize) -> String {
        format!("count.{self:?}[{line}]")
    }
}

impl Draft {
    /// A blank one where the row has just been removed.
    pub fn typed_prize(&self, at: PrizeAt) -> TypedPrize {
        let found = match at {
            PrizeAt::Day(day) => self.cycle.get(day),
            PrizeAt::Threshold { kind, row } => self.thresholds[kind].get(row).map(|row| &row.prize),
            PrizeAt::MakeUp => Some(&self.make_up_cost),
            PrizeAt::Freeze => Some(&self.freeze_cost),
        };
        found.cloned().unwrap_or_default()
    }

    pub fn prize_mut(&mut self, at: PrizeAt) -> &mut TypedPrize {
        match at {
            PrizeAt::Day(day) => &mut self.cycle[day],
            PrizeAt::Threshold { kind, row } => &mut self.thresholds[kind][row].prize,
            PrizeAt::MakeUp => &mut self.make_up_cost,
            PrizeAt::Freeze => &mut self.freeze_cost,
        }
    }

    /// The rows of the items that a prize can hold, with their titles.
    pub fn item_choices(&self) -> Vec<(usize, String)> {
        let titles = self.shown(&self.extras.items).iter().map(|row| row.title().to_owned());
        titles.enumerate().filter(|(_, title)| !title.is_empty()).collect()
    }

    /// Items count only while the form shows them.
    pub fn shown<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        if self.extras.has(Extra::Items) { items } else { &[] }
    }

    /// Marks the items that `saved` has, so that their ids can no longer be edited.
    pub fn fix_ids_saved_in(&mut self, saved: &Rules) {
        self.extras.items.iter_mut().for_each(|row| row.is_saved = saved.items.contains_key(row.id.trim()));
    }

    /// Also takes the item out of every prize and cost.
    pub fn remove_item(&mut self, at: usize) {
        self.extras.items.remove(at);
        let thresholds = self.thresholds.iter_mut().flatten().map(|row| &mut row.prize);
        for prize in
            self.cycle.iter_mut().chain(thresholds).chain([&mut self.make_up_cost, &mut self.freeze_cost])
        {
            prize.items.retain(|line| line.item != at);
            prize.items.iter_mut().filter(|line| line.item > at).for_each(|line| line.item -= 1);
        }
    }

    pub(super) fn is_blank(&self, prize: &TypedPrize) -> bool {
        prize.points.trim().is_empty() && self.shown(&prize.items).is_empty()
    }

    pub(super) fn items(&self) -> Result<BTreeMap<String, Item>, Mistake> {
        let mut items = BTreeMap::new();
        for (at, _) in self.item_choices() {
            let (id, item) = self.extras.items[at].parse(at)?;
            if items.insert(id, item).is_some() {
                return Err(Mistake::new(&ItemRow::field(at, "id"), Reason::IdTaken));
            }
        }
        Ok(items)
    }

    pub(super) fn prize(&self, at: PrizeAt) -> Result<Prize, Mistake> {
        let (typed, mut items) = (self.typed_prize(at), Items::default());
        for (line, ItemCount { item, count }) in self.shown(&typed.items).iter().enumerate() {
            let (id, _) = self.extras.items[*item].parse(*item)?;
            let count = count.trim().parse().ok().filter(|count| (1..=MAX_ITEM_COUNT).contains(count));
            let count = count.ok_or_else(|| Mistake::at(&at.count_field(line)))?;
            items.add(&Items::from_iter([(id, count)]), 1);
        }
        let is_only_items = typed.points.trim().is_empty() && !items.is_empty();
        Ok(Prize { points: if is_only_items { 0 } else { required(&typed.points, &at.field())? }, items })
    }
}
