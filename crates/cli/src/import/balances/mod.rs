//! What users held in another system: points, freezes and items.

mod numbers;
mod rows;

use anyhow::{Context, Result, bail, ensure};
use daybit_api::Name;
use daybit_api::imports::{Import, ImportBalance, ImportReply};
use daybit_api::limits::MAX_IMPORT_BYTES;
use daybit_core::Rules;

use super::estimate::Contents;
use super::users::Users;
use super::{batches, upload};
use crate::server::Server;
use crate::table::{Column, Header, Source, ids};
use crate::terminal::{count, progress, quote};
use rows::ItemColumn;

const BATCH_USERS: usize = 4000;
const USERS_SHOWN: usize = 5;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    ids: ids::Options,
    /// [default: points, balance or score]
    #[arg(long, value_name = "NAME")]
    points_column: Option<String>,
    /// [default: freezes, if there is one]
    #[arg(long, value_name = "NAME")]
    freezes_column: Option<String>,
    /// An item of the program, and the column of its count if that has another name. Repeat it for each item
    #[arg(long = "item", value_name = "ITEM[=COLUMN]")]
    items: Vec<ItemColumn>,
}

#[derive(Default)]
struct Balances {
    users: Users,
    /// The balances that are not empty.
    held: Vec<ImportBalance>,
    ignored_columns: Vec<(usize, String)>,
    notes: Vec<String>,
}

/// Without a server, it is a dry run.
pub fn run(options: &Options, program: &Name, server: Option<&Server>) -> Result<String> {
    let rules = server.map(|server| server.rules(program)).transpose()?;
    let balances = rows::read(options).and_then(|balances| {
        ensure!(!balances.held.is_empty(), "nobody in it holds anything");
        rules.map_or(Ok(()), |rules| check_items(&balances, &rules))?;
        Ok(balances)
    });
    let balances =
        balances.with_context(|| format!("nothing was imported: {}", options.source.file.display()))?;

    let mut report = balances.notes.clone();
    // A user's balance cannot be imported a second time, so this is said in every run.
    report.extend(Header::note_of_ignored(&balances.ignored_columns));
    report.push(match server {
        Some(server) => send(server, program, &balances)?,
        None => preview(&balances.held),
    });
    Ok(report.join("\n"))
}

fn check_items(balances: &Balances, rules: &Rules) -> Result<()> {
    let mut items = balances.held.iter().flat_map(|balance| balance.items.iter());
    if let Some((item, _)) = items.find(|(item, _)| !rules.items.contains_key(*item)) {
        bail!("the program has no item {}. Add it to the rules' `items` first", quote(item));
    }
    for (name, item) in &rules.items {
        let column = Column::any_of(&[name, &item.label, &format!("items.{name}")]);
        if let Some((_, heading)) =
            balances.ignored_columns.iter().find(|(_, heading)| column.is_called(heading))
        {
            bail!(
                "the column {} is named like an item. Pass --item '{name}={heading}', or remove it",
                quote(heading)
            );
        }
    }
    Ok(())
}

fn send(server: &Server, program: &Name, balances: &Balances) -> Result<String> {
    upload::check_signed_up(server, &balances.users)?;
    let user_count = balances.held.len() as u64;
    let bar = progress("Importing", Some(user_count));
    let mut total = ImportReply::default();
    let weight = |balance: &&ImportBalance| batches::json_weight(balance, BATCH_USERS);
    let sent = batches::send(balances.held.iter(), weight, MAX_IMPORT_BYTES, |batch, size| {
        let balances = batch.iter().copied().cloned().collect();
        total += server.import(program, &Import { balances, ..Import::default() }, size)?;
        bar.inc(batch.len() as u64);
        Ok(())
    });
    sent.with_context(|| upload::stopped(bar.position(), user_count, "user"))?;
    let [added, present] = [total.balances_added, total.balances_present].map(Option::unwrap_or_default);
    Ok(format!(
        "Imported into {program}.\nBalances: {added} added, {present} already present and left as they were"
    ))
}

fn preview(balances: &[ImportBalance]) -> String {
    let shown = balances.chunks(1).take(USERS_SHOWN);
    let mut lines = Vec::from_iter(shown.map(|one| format!("{}: {}", quote(one[0].user.as_str()), sum(one))));
    lines.extend(Contents { users: balances.len() as u64, ..Contents::default() }.describe());
    let users = count(balances.len() as u64, "user");
    lines.push(format!("Dry run: the input has {users}, with {}. Nothing was written.", sum(balances)));
    lines.join("\n")
}

/// Such as `120 points, 1 freeze, 2 of "card"`.
fn sum(balances: &[ImportBalance]) -> String {
    let (mut points, mut freezes, mut items) = (0_u64, 0, std::collections::BTreeMap::new());
    for balance in balances {
        points = points.saturating_add(balance.points.unsigned_abs());
        freezes += u64::from(balance.freezes);
        for (item, held) in balance.items.iter() {
            *items.entry(item).or_insert(0) += i128::from(held);
        }
    }
    let items = items.into_iter().map(|(item, held)| format!(", {held} of {}", quote(item)));
    format!("{}, {}{}", count(points, "point"), count(freezes, "freeze"), items.collect::<String>())
}
