//! The job `refresh`. A change of a program's zone, dates, schedule or pauses can move the end of every streak in it.
//!
//! A member learns of it when next loaded. Leaderboards, badges and reminders load nobody, so this job tells them.

use daybit_api::Name;

use super::Backlog;
use crate::store::{MemberId, Program, Transaction};
use crate::{Error, Result, upgrade};

const MEMBERS_IN_A_STEP: usize = 300;

impl Transaction<'_> {
    pub(crate) fn require_refreshed(&self, program: &Program) -> Result<()> {
        match program.refresh_from {
            Some(_) => Err(Error::WaitsFor(Backlog::Refresh(program.name.clone()))),
            None => Ok(()),
        }
    }
}

/// For this program or, without one, for any that needs it.
pub fn step(tx: &mut Transaction, name: Option<&Name>) -> Result<()> {
    if tx.require_upgraded_members().is_err() {
        return upgrade::step(tx);
    }
    let wanted = tx.programs().filter(|program| name.is_none_or(|name| program.name == *name));
    let Some((from, program)) = wanted.filter_map(|it| it.refresh_from.zip(Some(it.clone()))).next() else {
        return Ok(());
    };
    let rows: Vec<(MemberId, usize)> = tx.db.rows(
        "SELECT id, calendar_changes FROM members WHERE id BETWEEN ? AND ? ORDER BY id LIMIT +?",
        (program.member(from), program.member(u32::MAX), MEMBERS_IN_A_STEP),
    )?;
    for &(id, _) in rows.iter().filter(|row| row.1 < program.calendar_changes.len()) {
        match tx.member_by_id(id)? {
            Some((mut user, mut stored)) if stored.badge.is_some() => {
                tx.republish_member(&mut user, &mut stored)?
            }
            Some((mut user, mut stored)) => tx.catch_up_member(&mut user, &mut stored)?,
            None => {}
        }
    }
    let refresh_from = rows.get(MEMBERS_IN_A_STEP - 1).map(|row| row.0.user() + 1);
    tx.save_program(Program { refresh_from, ..Program::clone(&program) })
}
