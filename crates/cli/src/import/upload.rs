//! Sends checked days to the server.

use anyhow::{Context, Result, ensure};
use daybit_api::imports::{Import, ImportDay, ImportMonth, ImportReply};
use daybit_api::limits::{MAX_ID_BYTES, MAX_IMPORT_BYTES, MAX_IMPORT_MONTHS};
use daybit_api::{Name, UserId};
use daybit_core::{History, MonthMasks};

use super::batches;
use super::days::Days;
use super::users::Users;
use crate::server::Server;
use crate::terminal::{count, progress, quote};

const BATCH_MONTHS: usize = 4000;
/// Of days with a note or an amount. They are all one user's, so a single shard does all the work.
const BATCH_DAYS: usize = 1000;

/// JSON takes up to 6 bytes for each byte of an id.
const LARGEST_MONTH_BYTES: usize = 6 * MAX_ID_BYTES + 128;
const _: () =
    assert!(BATCH_MONTHS <= MAX_IMPORT_MONTHS && BATCH_MONTHS * LARGEST_MONTH_BYTES <= MAX_IMPORT_BYTES);

pub fn send(server: &Server, program: &Name, days: &mut Days) -> Result<String> {
    check_signed_up(server, &days.users)?;
    let user_count = days.users.count();
    let bar = progress("Importing", Some(user_count));
    let mut total = ImportReply::default();

    // A user's months stay in one request, so that the server counts the user once.
    let weight = |(_, history): &(UserId, History)| history.months().count();
    let sent = batches::send(days.histories(), weight, BATCH_MONTHS, |users, size| {
        let months =
            users.iter().flat_map(|(user, history)| {
                history.months().map(|(month, MonthMasks { mask, made_up_mask, excused_mask, .. })| {
                    ImportMonth { user: user.clone(), month, mask, made_up_mask, excused_mask }
                })
            });
        total += server.import(program, &Import { months: months.collect(), ..Import::default() }, size)?;
        bar.inc(users.len() as u64);
        Ok(())
    });
    sent.with_context(|| stopped(bar.position(), user_count, "user"))?;

    let weight = |day: &ImportDay| batches::json_weight(day, BATCH_DAYS);
    let sent = batches::send(days.details.iter().cloned(), weight, MAX_IMPORT_BYTES, |days, size| {
        server.import(program, &Import { days: days.to_vec(), ..Import::default() }, size).map(drop)
    });
    sent.context("the days were imported, but not all notes and amounts. It is safe to run again")?;

    let ImportReply { users_added, users_present, days_added, days_present, .. } = total;
    let details = days.count_details().map(|details| format!("\nSent {details}.")).unwrap_or_default();
    Ok(format!(
        "Imported into {program}.\n\
         Users: {users_added} added, {users_present} already present\n\
         Days: {days_added} added, {days_present} already present{details}"
    ))
}

pub fn check_signed_up(server: &Server, users: &Users) -> Result<()> {
    for user in users.signed_up() {
        ensure!(
            server.has_user(&user)?,
            "nothing was imported: there is no user {}, and only sign-up creates ids that start with ~",
            quote(user.as_str())
        );
    }
    Ok(())
}

pub fn stopped(sent: u64, all: u64, noun: &str) -> String {
    format!("the import stopped after {sent} of {}. It is safe to run again", count(all, noun))
}
