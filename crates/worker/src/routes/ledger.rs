//! Reading a member's ledger, and granting and spending.

use daybit_api::Code;
use daybit_api::check_ins::{Adjustment, AdjustmentReply, LedgerPage, LedgerParams};
use daybit_api::keys::Role;
use daybit_api::limits::MAX_LEDGER_PAGE_SIZE;
use daybit_core::Invalid;
use daybit_core::member::MAX_BALANCE;
use daybit_core::rules::MAX_ITEMS;
use daybit_shard::calls::ledger::{Adjust, LedgerRange, ReadLedger};

use crate::app::App;
use crate::auth::ForMember;
use crate::auth::permissions::{AssistUser, ReadUser};
use crate::error::{Error, Result};
use crate::http::{Json, JsonBody, Params, Segments, cursor, page_size};

/// Read the ledger
///
/// Everything that happened to the user's days and points, newest first. The balance is the sum.
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/ledger", tag = "Ledger", params(LedgerParams),
    responses((status = 200, body = LedgerPage)),
)]
#[worker::send]
pub async fn read_ledger(
    ForMember { who, .. }: ForMember<ReadUser>,
    app: App,
    Params(params): Params<LedgerParams>,
) -> Result<Json<LedgerPage>> {
    let range = LedgerRange {
        from: cursor::decode(params.cursor.as_deref())?,
        date: params.date,
        limit: page_size(params.limit, 1..=MAX_LEDGER_PAGE_SIZE)?,
    };
    let call = ReadLedger { who, range };
    let (entries, next) = app.call_for(&call.who.subject.user, &call).await?;
    Ok(Json(LedgerPage { entries, next_cursor: cursor::encode(next)? }))
}

/// Grant or spend points, items and freezes
///
/// Happens once for each `id`, all or nothing. Sent again, it returns the same entry.
#[utoipa::path(
    put, path = "/programs/{program}/users/{user}/ledger/{id}", tag = "Ledger",
    request_body(content = Adjustment, example = json!({ "points": 50, "note": "Thanks for your order." })),
    responses(
        (status = 200, body = AdjustmentReply),
        (status = 409, description = "`id_reused`, `not_enough_points`, `not_enough_items`, `not_enough_freezes`, \
            `freezes_full` or `balance_too_high`."),
    ),
)]
#[worker::send]
pub async fn adjust_points(
    ForMember { caller, who, .. }: ForMember<AssistUser>,
    app: App,
    path: Segments,
    JsonBody(adjustment): JsonBody<Adjustment>,
) -> Result<Json<AdjustmentReply>> {
    let Adjustment { points, items, freezes, .. } = &adjustment;
    let names_any = points.is_some() || !items.is_empty() || freezes.is_some();
    Invalid::unless(names_any, "points", "is required, unless there are `items` or `freezes`")?;
    let (points, freezes) = (points.unwrap_or(0), freezes.unwrap_or(0));
    Invalid::unless_within(points, -MAX_BALANCE..=MAX_BALANCE, "points")?;
    Invalid::unless_few(items.iter().count(), MAX_ITEMS, "items", "items")?;
    items
        .iter()
        .try_for_each(|(_, count)| Invalid::unless_within(count, -MAX_BALANCE..=MAX_BALANCE, "items"))?;
    let spends = points < 0 || freezes < 0 || items.iter().any(|(_, count)| count < 0);
    if spends && caller.has_role(Role::Support) {
        return Err(Error::new(Code::Forbidden, "A key whose role is support may grant, and not spend."));
    }
    caller.check_note(adjustment.note.as_deref())?;
    let call = Adjust { who, id: path.parse("id")?, adjustment };
    app.call_for(&call.who.subject.user, &call).await.map(Json)
}
