//! Sends checked days to the server.

use anyhow::{Context, Result, ensure};
use daybit_api::Name;
use daybit_api::imports::{Import, ImportMonth, ImportReply};
use daybit_api::limits::{MAX_ID_BYTES, MAX_IMPORT_BYTES, MAX_IMPORT_MONTHS};
use daybit_core::MonthMasks;

use super::days::Days;
use crate::server::Server;
use crate::terminal::{count, progress, quote};

const BATCH_MONTHS: usize = 4000;

/// JSON takes up to 6 bytes for each byte of an id.
const LARGEST_MONTH_BYTES: usize = 6 * MAX_ID_BYTES + 128;
const _: () =
    assert!(BATCH_MONTHS <= MAX_IMPORT_MONTHS && BATCH_MONTHS * LARGEST_MONTH_BYTES <= MAX_IMPORT_BYTES);

pub fn send(server: &Server, program: &Name, days: &mut Days) -> Result<String> {
    for user in days.signed_up_users() {
        ensure!(
            server.has_user(&user)?,
            "nothing was imported: there is no user {}, and only sign-up creates ids that start with ~",
            quote(user.as_str())
        );
    }

    let user_count = days.user_count();
    let bar = progress("Importing", Some(user_count));
    let mut total = ImportReply::default();
    let mut send_batch = |months| -> Result<()> {
        let reply = server.import(program, &Import { months }).with_context(|| {
            let (sent, all) = (bar.position(), count(user_count, "user"));
            format!("the import stopped after {sent} of {all}. It is safe to run again")
        })?;
        bar.inc(u64::from(reply.users_added + reply.users_present));
        total += reply;
        Ok(())
    };

    let mut batch = Vec::new();
    for (user, history) in days.users() {
        // A user's months stay in one request, so that the server counts the user once.
        if batch.len() + history.months().count() > BATCH_MONTHS {
            send_batch(std::mem::take(&mut batch))?;
        }
        batch.extend(history.months().map(|(month, MonthMasks { mask, made_up_mask, excused_mask })| {
            ImportMonth { user: user.clone(), month, mask, made_up_mask, excused_mask }
        }));
    }
    send_batch(batch)?;

    let ImportReply { users_added, users_present, days_added, days_present } = total;
    Ok(format!(
        "Imported into {program}.\n\
         Users: {users_added} added, {users_present} already present\n\
         Days: {days_added} added, {days_present} already present"
    ))
}
