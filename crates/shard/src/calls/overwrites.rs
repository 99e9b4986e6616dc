//! What a restore would overwrite. These calls change nothing.

use daybit_api::backup::{TimelineRecord, UserRecord};
use daybit_api::{Name, UserId};
use daybit_core::Member;
use daybit_core::timeline::{Spans, TimelineDay};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::Result;
use crate::definitions::Definition;
use crate::store::User;

/// Which programs and timelines hold anything of anyone's.
#[derive(Serialize, Deserialize)]
pub struct FindUsed;

#[derive(Default, Serialize, Deserialize)]
pub struct Used {
    pub programs: Vec<Name>,
    pub timelines: Vec<Name>,
}

impl Used {
    pub fn includes(&self, definition: &Definition) -> bool {
        match definition {
            Definition::Program(name, _) => self.programs.contains(name),
            Definition::Timeline(name, _) => self.timelines.contains(name),
            Definition::Webhook(..) | Definition::Removed(..) => false,
        }
    }
}

impl Call for FindUsed {
    type Output = Used;

    fn run(self, tx: &mut Transaction) -> Result<Used> {
        Ok(Used { programs: tx.programs_in_use()?, timelines: tx.timelines_in_use()? })
    }
}

/// Which of these users have newer days or points here than in their records. The ledgers are not needed.
#[derive(Serialize, Deserialize)]
pub struct FindLosses(pub Vec<UserRecord>);

impl Call for FindLosses {
    type Output = Vec<UserId>;

    fn run(self, tx: &mut Transaction) -> Result<Vec<UserId>> {
        let mut losing = Vec::new();
        for record in self.0 {
            if let Some(user) = tx.find_user(&record.user)?
                && (loses_in_programs(tx, &user, &record)? || loses_in_timelines(tx, &user, &record)?)
            {
                losing.push(record.user);
            }
        }
        Ok(losing)
    }
}

fn loses_in_programs(tx: &mut Transaction, user: &User, record: &UserRecord) -> Result<bool> {
    Ok(tx.members_of(user)?.iter().any(|stored| {
        let named = record.programs.iter().find(|it| it.program == stored.program.name);
        match named.and_then(|it| it.state.as_deref()) {
            Some(saved) => is_ahead(&stored.member, saved),
            None => {
                record.account.is_some()
                    && (stored.member.points() > 0 || stored.member.history().total() > 0)
            }
        }
    }))
}

fn is_ahead(current: &Member, saved: &Member) -> bool {
    let has_more_days = || {
        let mut months = current.history().months();
        months.any(|(month, masks)| {
            masks.mask.days().any(|day| !saved.history().month(month).mask.contains(day))
        })
    };
    let holds_otherwise = (current.points(), current.items()) != (saved.points(), saved.items());
    !saved.made_entry(current.last_entry()) && (holds_otherwise || has_more_days())
}

fn loses_in_timelines(tx: &Transaction, user: &User, record: &UserRecord) -> Result<bool> {
    let on = |days: &[TimelineDay]| days.iter().flat_map(TimelineDay::ranges).collect::<Spans>();
    for name in tx.timelines_of(user)? {
        let saved = match record.timelines.iter().find(|it| it.timeline == name) {
            Some(TimelineRecord { days, .. }) if !days.is_empty() => on(days),
            None if record.account.is_some() => Spans::default(),
            // Its days are in another part of the record.
            _ => continue,
        };
        let lost = on(&tx.timeline_days(user, &name, None)?).combine(&saved, |here, there| here && !there);
        if !lost.as_slice().is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}
