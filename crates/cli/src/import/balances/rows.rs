//! A table with a row for each user.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use daybit_api::imports::ImportBalance;
use daybit_core::member::MAX_BALANCE;
use daybit_core::rules::MAX_FREEZES;

use super::numbers::Numbers;
use super::{Balances, Options};
use crate::table::ids::IdReader;
use crate::table::{Column, cells, is_total};
use crate::terminal::{count, progress, quote};

#[derive(Clone)]
pub struct ItemColumn {
    item: String,
    column: String,
}

impl FromStr for ItemColumn {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let (item, column) = text.split_once('=').unwrap_or((text, text));
        Ok(Self { item: item.to_owned(), column: column.to_owned() })
    }
}

pub(super) fn read(options: &Options) -> Result<Balances> {
    let user = options.ids.column();
    let points = Column::chosen(
        "--points-column",
        options.points_column.as_deref(),
        &["points", "balance", "score", "积分"],
    );
    let mut table = options.source.open(&[&user, &points])?;
    let header = &table.header;
    let (user, points_column) = (header.require(&user)?, header.require(&points)?);
    let freezes = header.optional(&Column::chosen(
        "--freezes-column",
        options.freezes_column.as_deref(),
        &["freezes"],
    ))?;
    let item_list = header.find(&Column::named("items"))?;
    let mut used =
        Vec::from_iter([Some(user), Some(points_column), freezes, item_list].into_iter().flatten());

    let mut points = Numbers::new(points_column, "points", MAX_BALANCE);
    let mut freezes = freezes.map(|column| Numbers::new(column, "freezes", MAX_FREEZES.into()));
    let mut items = BTreeMap::new();
    for ItemColumn { item, column } in &options.items {
        let column = header.require(&Column::chosen("--item", Some(column), &[]))?;
        let earlier = items.insert(item, Numbers::new(column, item, MAX_BALANCE));
        ensure!(earlier.is_none() && !used.contains(&column), "--item {item} repeats an item or a column");
        used.push(column);
    }
    let mut balances = Balances { ignored_columns: header.others(&used), ..Balances::default() };

    table.survey(
        points_column,
        |text| cells::decimal(text).is_some(),
        |row| {
            items
                .values_mut()
                .chain(&mut freezes)
                .chain([&mut points])
                .for_each(|numbers| numbers.learn(row));
        },
    )?;
    let mark = table.thousands_mark();
    let (mut ids, mut lines) = (IdReader::new(&options.ids), HashMap::new());
    let bar = progress("Rows read:", None);
    table.for_each_row(|row| {
        bar.inc(1);
        let user = ids.read(row.cell(user), row.line)?;
        ensure!(
            options.ids.literal_ids || !is_total(user.as_str()),
            "it looks like a total. Remove it or, if {} is a user, pass --literal-ids",
            quote(user.as_str())
        );
        if let Some(line) = lines.insert(balances.users.number(&user), row.line) {
            bail!("{} has a balance in row {line} too. Give each user one row", quote(user.as_str()));
        }
        let mut held = listed_items(item_list.map_or("", |column| row.cell(column)))?;
        for (&item, numbers) in &items {
            let earlier = held.insert(item.clone(), numbers.read(row, mark)?);
            ensure!(earlier.is_none(), "{} is both in its own column and in items", quote(item));
        }
        let balance = ImportBalance {
            user,
            points: points.read(row, mark)?,
            freezes: freezes.as_ref().map_or(Ok(0), |freezes| freezes.read(row, mark))? as u32,
            items: held
                .iter()
                .filter(|&(_, &count)| count > 0)
                .map(|(item, &count)| (item.as_str(), count))
                .collect(),
        };
        if balance.points > 0 || balance.freezes > 0 || !balance.items.is_empty() {
            balances.held.push(balance);
        }
        Ok(())
    })?;
    ids.finish()?;
    if !options.ids.literal_ids {
        balances.users.refuse_lookalikes()?;
    }

    let empty = balances.users.count() - balances.held.len() as u64;
    balances.notes.extend(table.note_of_total());
    balances.notes.extend((empty > 0).then(|| format!("Left out {} with nothing.", count(empty, "user"))));
    Ok(balances)
}

fn listed_items(text: &str) -> Result<BTreeMap<String, i64>> {
    if cells::is_null(text) {
        return Ok(BTreeMap::new());
    }
    let items = serde_json::from_str::<BTreeMap<String, i64>>(text).ok();
    let items = items.filter(|items| items.values().all(|count| (0..=MAX_BALANCE).contains(count)));
    items.with_context(|| {
        format!(r#"the items {} are not counts in JSON, such as {{"card": 2}}"#, quote(text))
    })
}
