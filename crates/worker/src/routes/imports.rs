//! Importing days and balances from another system. A request is checked whole before any shard is called.

use std::collections::{BTreeMap, BTreeSet};

use daybit_api::days::DayDetail;
use daybit_api::imports::{Import, ImportBalance, ImportDay, ImportMonth, ImportReply};
use daybit_api::limits::{MAX_IMPORT_BYTES, MAX_IMPORT_MONTHS, MAX_NOTE_CHARS};
use daybit_api::{Name, UserId};
use daybit_core::member::MAX_BALANCE;
use daybit_core::rules::{MAX_AMOUNT, MAX_FREEZES};
use daybit_core::{Date, Invalid, Prize, Rules, text};
use daybit_shard::calls::imports::{self, Imported};
use daybit_shard::calls::restore::FindExisting;

use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::ManageProgram;
use crate::error::Result;
use crate::http::{Json, JsonBody, Segments};
use crate::platform::now;
use crate::shard::ShardId;

/// Import days and balances
///
/// Only adds, pays no rewards and takes one balance for each user ever, so it is safe to send again. A date that has not begun at UTC+14
/// refuses the whole request.
#[utoipa::path(
    post, path = "/programs/{program}/imports", tag = "Moving data",
    request_body(content = Import, example = json!({ "months": [{ "user": "user-42", "month": "2025-09", "mask": 23 }] })),
    responses((status = 200, body = ImportReply), (status = 409, description = "`balance_too_high`.")),
)]
#[worker::send]
pub async fn import(
    Allowed { caller, .. }: Allowed<ManageProgram>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<Import, MAX_IMPORT_BYTES>,
) -> Result<Json<ImportReply>> {
    let program: Name = path.parse("program")?;
    let users = by_user(body, app.listing().await?.program(&program)?, now().instant.latest_date())?;

    let signed_up = users.keys().filter(|user| user.signed_up());
    let existing = existing_users(&app, signed_up.clone()).await?;
    if let Some(user) = signed_up.into_iter().find(|user| !existing.contains(user)) {
        return Err(daybit_shard::Error::unknown_sign_up(user).into());
    }

    let calls =
        ShardId::group(users.into_iter().map(|(user, data)| (ShardId::of(&user), (user, data))), |users| {
            imports::Import { program: program.clone(), actor: caller.actor(), users }
        });
    let mut total = ImportReply::default();
    app.call_each(&calls).await?.into_values().for_each(|counts| total += counts);
    Ok(Json(total))
}

pub(super) async fn existing_users(
    app: &App,
    users: impl Iterator<Item = &UserId>,
) -> Result<BTreeSet<UserId>> {
    let calls = ShardId::group(users.map(|user| (ShardId::of(user), user.clone())), FindExisting);
    Ok(app.call_each(&calls).await?.into_values().flatten().collect())
}

type Checked<T = ()> = std::result::Result<T, Invalid>;

fn by_user(
    Import { months, days, balances }: Import,
    rules: &Rules,
    latest: Date,
) -> Checked<BTreeMap<UserId, Imported>> {
    for (list, count) in [("months", months.len()), ("days", days.len()), ("balances", balances.len())] {
        Invalid::unless_few(count, MAX_IMPORT_MONTHS, list, "entries")?;
    }
    let mut users: BTreeMap<UserId, Imported> = BTreeMap::new();
    for (index, row) in months.into_iter().enumerate() {
        let (masks, field) = (row.masks(), format_args!("months[{index}]"));
        masks.validate(row.month).map_err(|invalid| invalid.inside(field))?;
        masks.marked().last().map_or(Ok(()), |day| check_begun(row.month.date(day), latest, field))?;
        let ImportMonth { user, month, .. } = row;
        users.entry(user).or_default().days.get_or_insert_default().merge(month, masks);
    }
    for (index, ImportDay { user, date, amount, note }) in days.into_iter().enumerate() {
        let (field, note) = (format_args!("days[{index}]"), note.filter(|note| !text::is_blank(note)));
        check_begun(date, latest, field)?;
        Invalid::unless_within(amount.unwrap_or(0), 0..=MAX_AMOUNT, format_args!("{field}.amount"))?;
        Invalid::unless_short(
            note.as_deref().unwrap_or_default(),
            MAX_NOTE_CHARS,
            format_args!("{field}.note"),
        )?;
        users.entry(user).or_default().details.push(DayDetail {
            date,
            amount: amount.filter(|&it| it > 0),
            note,
        });
    }
    for (index, balance) in balances.into_iter().enumerate() {
        let field = format_args!("balances[{index}]");
        let held = checked_balance(&balance, rules).map_err(|invalid| invalid.inside(field))?;
        let earlier = users.entry(balance.user).or_default().balance.replace((held, balance.freezes));
        Invalid::unless(
            earlier.is_none(),
            format_args!("{field}.user"),
            "has a balance in this request already",
        )?;
    }
    Ok(users)
}

fn check_begun(date: Date, latest: Date, field: std::fmt::Arguments) -> Checked {
    Invalid::unless(date <= latest, field, format_args!("holds {date}, which has not begun anywhere yet"))
}

fn checked_balance(
    ImportBalance { points, freezes, items, .. }: &ImportBalance,
    rules: &Rules,
) -> Checked<Prize> {
    Invalid::unless_within(*points, 0..=MAX_BALANCE, "points")?;
    Invalid::unless_within(*freezes, 0..=MAX_FREEZES, "freezes")?;
    for (item, count) in items.iter() {
        rules.check_declares(item)?;
        Invalid::unless_within(count, 0..=MAX_BALANCE, format_args!("items.{item}"))?;
    }
    Ok(Prize { points: *points, items: items.iter().filter(|&(_, count)| count > 0).collect() })
}
