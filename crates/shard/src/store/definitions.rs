//! The shard's copy of the programs, timelines and webhooks.

use std::collections::BTreeMap;
use std::rc::Rc;

use daybit_api::Name;
use daybit_core::rules::Calendar;
use daybit_core::timeline::TimelineRules;
use daybit_core::{DateRange, Instant, Rules};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{MemberId, Transaction, Webhook};
use crate::definitions::{Definition, Edition, Kind, Listing, unknown_program, unknown_timeline};
use crate::jobs::Job;
use crate::sql::{Database, NONE};
use crate::subject::Intent;
use crate::{Participant, Result, Subject};

/// No user's today is further behind the date in UTC.
const MOST_DAYS_BEHIND: i32 = 4;
/// The job `refresh` waits this long. Where shards share a thread, starting at once would delay the catalog's push to the
/// other shards, and so its reply.
const REFRESH_DELAY_MS: i64 = 1000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    /// This shard's own number for it, which is never used again.
    pub id: u32,
    pub name: Name,
    /// See [`Edition::born`]. Its copies in KV carry it.
    pub born: u32,
    pub rules: Rules,
    /// Members catch up on these when they are next loaded, as if each had been told at the time.
    pub calendar_changes: Vec<CalendarChange>,
    /// The first user whose leaderboard row, badge and reminder do not yet reflect the latest change of calendar.
    pub refresh_from: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CalendarChange {
    pub at: Instant,
    pub before: Calendar,
    pub after: Calendar,
}

impl CalendarChange {
    /// Leaves out the pauses that were over everywhere by the `last` change, which keeps a program's row small.
    fn new(at: Instant, mut before: Calendar, mut after: Calendar, last: Option<Instant>) -> Self {
        let is_over =
            |days: &DateRange| last.is_some_and(|last| days.to < last.utc_date() - MOST_DAYS_BEHIND);
        after.paused.retain(|days| !is_over(days) || !before.paused.contains(days));
        before.paused.retain(|days| !is_over(days));
        Self { at, before, after }
    }
}

impl Program {
    /// The id of `daily`, which has no row until it is changed.
    pub const FIRST_ID: u32 = 1;

    pub fn new(id: u32, name: Name, rules: Rules) -> Self {
        Self { id, name, born: 0, rules, calendar_changes: Vec::new(), refresh_from: None }
    }

    pub fn member(&self, user: u32) -> MemberId {
        MemberId::new(self.id, user)
    }
}

#[derive(Clone)]
pub struct Definitions {
    pub(super) programs: BTreeMap<Name, Rc<Program>>,
    pub(super) timelines: BTreeMap<Name, TimelineRules>,
    /// See [`Edition::born`].
    pub(super) timelines_born: BTreeMap<Name, u32>,
    pub(super) webhooks: BTreeMap<Name, Rc<Webhook>>,
}

impl Definitions {
    pub(super) fn load(db: &Database) -> Result<Self> {
        let daily = Program::new(Program::FIRST_ID, Name::daily(), Rules::daily());
        let mut loaded = Self {
            programs: [(Name::daily(), Rc::new(daily))].into(),
            timelines: Listing::initial().timelines,
            timelines_born: BTreeMap::new(),
            webhooks: BTreeMap::new(),
        };
        let query = "SELECT kind, name, born, body FROM definitions";
        for (kind, name, born, body) in db.rows::<(String, Name, u32, String)>(query, NONE)? {
            if kind == Kind::Program.name() {
                load_into(&mut loaded.programs, name, &body)?;
            } else if kind == Kind::Webhook.name() {
                load_into(&mut loaded.webhooks, name, &body)?;
            } else {
                loaded.timelines_born.insert(name.clone(), born);
                load_into(&mut loaded.timelines, name, &body)?;
            }
        }
        Ok(loaded)
    }
}

/// An empty body takes out one that exists from the start.
fn load_into<T: DeserializeOwned>(all: &mut BTreeMap<Name, T>, name: Name, body: &str) -> Result<()> {
    if body.is_empty() {
        all.remove(&name);
    } else {
        all.insert(name, serde_json::from_str(body)?);
    }
    Ok(())
}

impl Transaction<'_> {
    /// In order of name.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &Rc<Program>> {
        self.memory.definitions.programs.values()
    }

    /// Those with a member.
    pub(crate) fn programs_in_use(&self) -> Result<Vec<Name>> {
        self.require_upgraded_members()?;
        let mut names = Vec::new();
        for program in self.programs() {
            let members = (program.member(0), program.member(u32::MAX));
            if self.db.value("SELECT EXISTS (SELECT 1 FROM members WHERE id BETWEEN ? AND ?)", members)? {
                names.push(program.name.clone());
            }
        }
        Ok(names)
    }

    /// Those with a stored day.
    pub(crate) fn timelines_in_use(&self) -> Result<Vec<Name>> {
        let names = self.memory.definitions.timelines.keys().map(|name| (name, self.stored_name(name)));
        let query =
            "SELECT key FROM json_each(?) WHERE EXISTS (SELECT 1 FROM timeline_days WHERE timeline = value)";
        self.db.column(query, (serde_json::to_string(&BTreeMap::from_iter(names))?,))
    }

    pub(crate) fn program(&self, name: &Name) -> Result<Rc<Program>> {
        self.memory.definitions.programs.get(name).cloned().ok_or_else(|| unknown_program(name))
    }

    /// `None` if it has been deleted, and the member is yet to be purged.
    pub(crate) fn program_of(&self, member: MemberId) -> Option<Rc<Program>> {
        self.programs().find(|program| program.id == member.program()).cloned()
    }

    /// The program, if its `user_access` lets the caller do this.
    pub(crate) fn program_for(&self, who: &Participant, intent: Intent) -> Result<Rc<Program>> {
        let program = Some(self.program(&who.program)?).filter(|it| who.subject.sees_program(it));
        let program = program.ok_or_else(|| unknown_program(&who.program))?;
        who.subject.check_intent(intent, program.rules.user_access, &who.program)?;
        Ok(program)
    }

    pub(crate) fn timeline_rules(&self, name: &Name) -> Result<TimelineRules> {
        self.memory.definitions.timelines.get(name).cloned().ok_or_else(|| unknown_timeline(name))
    }

    /// The timeline's rules, if its `user_access` lets the caller do this.
    pub(crate) fn timeline_rules_for(
        &self,
        subject: &Subject,
        name: &Name,
        intent: Intent,
    ) -> Result<TimelineRules> {
        let rules = Some(self.timeline_rules(name)?).filter(|rules| subject.sees_timeline(rules));
        let rules = rules.ok_or_else(|| unknown_timeline(name))?;
        subject.check_intent(intent, rules.user_access, name)?;
        Ok(rules)
    }

    /// All that the caller may see.
    pub(crate) fn listing_for(&self, subject: &Subject) -> Listing {
        let programs = self.programs().filter(|program| subject.sees_program(program));
        let mut timelines = self.memory.definitions.timelines.clone();
        timelines.retain(|_, rules| subject.sees_timeline(rules));
        let programs = programs.map(|it| (it.name.clone(), it.rules.clone())).collect();
        let listing = Listing { programs, timelines, webhooks: BTreeMap::new() };
        if subject.read_only { listing.read_only() } else { listing }
    }

    /// Ignores a version that it already has, since pushes repeat and may overtake each other.
    pub(crate) fn define(&mut self, edition: Edition, definition: Definition) -> Result<()> {
        let (kind, name) = (definition.kind(), definition.name());
        let query = "SELECT version, born FROM definitions WHERE kind = ? AND name = ?";
        let (version, born): (u32, u32) = self.db.row(query, (kind.name(), name))?.unwrap_or_default();
        if version >= edition.version {
            return Ok(());
        }
        self.db.run(
            "INSERT OR REPLACE INTO definitions (kind, name, version, born, body) VALUES (?, ?, ?, ?, '')",
            (kind.name(), name, edition.version, edition.born),
        )?;
        if born != edition.born {
            self.remove(kind, name, edition.born)?;
        }
        match definition {
            Definition::Program(name, rules) => self.define_program(name, edition.born, *rules),
            Definition::Timeline(name, rules) => self.define_timeline(&name, rules),
            Definition::Webhook(name, endpoint) => self.define_webhook(name, edition.born, *endpoint),
            Definition::Removed(..) => Ok(()),
        }
    }

    pub(crate) fn save_program(&mut self, program: Program) -> Result<()> {
        self.save_body(Kind::Program, &program.name, &program)?;
        Rc::make_mut(&mut self.memory.definitions).programs.insert(program.name.clone(), Rc::new(program));
        Ok(())
    }

    fn define_program(&mut self, name: Name, born: u32, rules: Rules) -> Result<()> {
        let Some(old) = self.memory.definitions.programs.get(&name) else {
            return self.save_program(Program { born, ..Program::new(self.new_program_id()?, name, rules) });
        };
        let (before, after) = (old.rules.calendar(), rules.calendar());
        let mut program = Program { rules, ..Program::clone(old) };
        if before != after {
            let last = program.calendar_changes.last().map(|change| change.at);
            program.calendar_changes.push(CalendarChange::new(self.now.instant, before, after, last));
            let has_members = "SELECT EXISTS (SELECT 1 FROM members WHERE id BETWEEN ? AND ?)";
            if self.is_upgrading()
                || self.db.value(has_members, (program.member(0), program.member(u32::MAX)))?
            {
                program.refresh_from = Some(0);
                self.wake(Job::Refresh, self.now.instant + REFRESH_DELAY_MS);
            }
        }
        self.save_program(program)
    }

    fn define_timeline(&mut self, name: &Name, rules: TimelineRules) -> Result<()> {
        self.save_body(Kind::Timeline, name, &rules)?;
        let keep_days = i64::from(rules.keep_days);
        match Rc::make_mut(&mut self.memory.definitions).timelines.insert(name.clone(), rules) {
            Some(old) => self.postpone_expiry(name, keep_days - i64::from(old.keep_days)),
            None => Ok(()),
        }
    }

    pub(super) fn save_body(&self, kind: Kind, name: &Name, body: &impl Serialize) -> Result<()> {
        let update = "UPDATE definitions SET body = ? WHERE kind = ? AND name = ?";
        self.db.run(update, (serde_json::to_string(body)?, kind.name(), name))
    }
}
