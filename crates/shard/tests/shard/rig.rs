//! What the tests share: a shard with its surroundings, and a clock that moves on request.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::str::FromStr;

use daybit_api::check_ins::{Adjustment, CheckInReply, Summary};
use daybit_api::events::Event;
use daybit_api::stats::{Leader, Ranking};
use daybit_api::{Code, Problem};
use daybit_core::time::DAY_MS;
use daybit_core::{DayStatus, Entry, History, Instant};
use daybit_shard::calls::calendar::ReadHistory;
use daybit_shard::calls::check_ins::CheckIn;
use daybit_shard::calls::imports::Imported;
use daybit_shard::calls::ledger::{Adjust, LedgerRange, ReadLedger};
use daybit_shard::calls::maintenance::{Define, Wake};
use daybit_shard::calls::members::ReadSummary;
use daybit_shard::calls::stats::FindLeaders;
use daybit_shard::calls::users::{Admit, ChangeSettings};
use daybit_shard::calls::{Call, imports};
use daybit_shard::definitions::{Definition, Edition};
use daybit_shard::jobs::{Errand, Failure, Letter, Outcome, Push, Step};
use daybit_shard::published::{PublishMode, Published};
use daybit_shard::report::Report;
use daybit_shard::sql::Database;
use daybit_shard::{Error, Participant, Platform, Shard, Subject};
use serde::de::DeserializeOwned;

use crate::sqlite::Sqlite;

pub fn parse<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().expect("a valid value")
}

pub fn json<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("valid JSON")
}

/// A user as the API key reaches them.
pub fn backend(user: &str) -> Subject {
    Subject::trusted(parse(user))
}

pub fn member_of(program: &str, subject: Subject) -> Participant {
    Participant { subject, program: parse(program) }
}

pub fn daily(user: &str) -> Participant {
    member_of("daily", backend(user))
}

pub fn days(dates: &[&str]) -> History {
    let mut history = History::default();
    dates.iter().for_each(|date| history.set(parse(date), DayStatus::CheckedIn));
    history
}

pub fn only_days(days: History) -> Imported {
    Imported { days: Some(days), ..Imported::default() }
}

fn zone_offset(zone: &str, at: Instant) -> i32 {
    let at = jiff::Timestamp::from_second(at.epoch_ms().div_euclid(1000)).expect("a valid instant");
    jiff::tz::TimeZone::get(zone).expect("a known zone").to_offset(at).seconds()
}

pub struct Rig {
    pub shard: Shard,
    pub sqlite: Sqlite,
    pub mode: PublishMode,
    pub now: Instant,
    pub kv: BTreeMap<String, String>,
    /// The key of each write that was tried.
    pub kv_writes: Vec<String>,
    /// KV refuses writes to the keys that hold this.
    pub kv_refuses: Option<&'static str>,
    /// The shard's latest.
    pub report: Report,
    /// Each event that a webhook took, with the webhook's name.
    pub delivered: Vec<(String, Event)>,
    /// Whether the webhook of this name refuses this event.
    pub receiver_refuses: fn(&str, &Event) -> bool,
    pub requests_made: usize,
    pub pushed: Vec<Push>,
    pub push_failure: Option<Failure>,
    last_version: u32,
    /// The version at which each definition was last removed.
    removed_at: BTreeMap<(&'static str, String), u32>,
}

impl Rig {
    /// At noon on 1 June 2025, in UTC.
    pub fn new(mode: PublishMode) -> Self {
        let sqlite = Sqlite::new();
        Self {
            shard: Self::open(&sqlite, mode),
            sqlite,
            mode,
            now: parse("2025-06-01T12:00:00Z"),
            kv: BTreeMap::new(),
            kv_writes: Vec::new(),
            kv_refuses: None,
            report: Report::default(),
            delivered: Vec::new(),
            receiver_refuses: |_, _| false,
            requests_made: 0,
            pushed: Vec::new(),
            push_failure: None,
            last_version: 1000,
            removed_at: BTreeMap::new(),
        }
    }

    /// The shard loses its memory.
    pub fn restart(&mut self) {
        self.sqlite.statements_left.set(usize::MAX);
        self.shard = Self::open(&self.sqlite, self.mode);
    }

    pub fn try_call<C: Call>(&self, call: C) -> Result<C::Output, Error> {
        let input = serde_json::to_string(&call).expect("JSON");
        loop {
            if let Some(answer) = self.shard.answer(C::NAME, &input, self.now)? {
                return daybit_shard::calls::Output::from_bytes(answer.body);
            }
        }
    }

    #[track_caller]
    pub fn call<C: Call>(&self, call: C) -> C::Output {
        self.try_call(call).expect("a call that succeeds")
    }

    /// Also checks that it wrote nothing.
    #[track_caller]
    pub fn problem<C: Call>(&self, call: C) -> Problem {
        let rows = || ["journal", "members", "users", "timeline_days"].map(|table| self.sqlite.count(table));
        let before = rows();
        let Err(Error::Refused(problem)) = self.try_call(call) else { panic!("the call was not refused") };
        assert_eq!(rows(), before);
        *problem
    }

    #[track_caller]
    pub fn refusal<C: Call>(&self, call: C) -> Code {
        self.problem(call).code
    }

    /// The alarm rings now, whatever it was set for.
    pub fn ring(&mut self) {
        for (job, requests) in self.shard.due_jobs(self.now).expect("jobs") {
            if let Some(step) = self.shard.start(job, requests, self.now).expect("a step") {
                let outcomes = self.run_errands(&step);
                self.shard.finish(step, &outcomes, self.now).expect("a finished step");
            }
        }
    }

    pub fn run_errands(&mut self, step: &Step) -> Vec<Outcome> {
        step.errands.iter().map(|errand| self.run(errand)).collect()
    }

    pub fn next_alarm(&self) -> Option<Instant> {
        self.shard.next_alarm(self.now).expect("an open shard")
    }

    /// Time passes, and each alarm rings when it is due: the shard's own, and the catalog's for it.
    pub fn wait_ms(&mut self, ms: i64) {
        let end = self.now + ms;
        for rings in 0.. {
            let (own, wake_at) = (self.next_alarm(), self.report.wake_at);
            let Some(at) = own.into_iter().chain(wake_at).min().filter(|&at| at <= end) else { break };
            assert!(rings < 10_000, "the alarm rings without end");
            self.now = self.now.max(at);
            if own == Some(at) {
                self.ring();
            } else {
                self.report.wake_at = self.call(Wake);
            }
        }
        self.now = end;
    }

    pub fn wait_days(&mut self, days: i64) {
        self.wait_ms(days * DAY_MS);
    }

    pub fn go_to(&mut self, instant: &str) {
        self.wait_ms(parse::<Instant>(instant) - self.now);
    }

    pub fn define_program(&mut self, name: &str, rules: &str) {
        self.define(Definition::Program(parse(name), json(rules)));
    }

    pub fn define_timeline(&mut self, name: &str, rules: &str) {
        self.define(Definition::Timeline(parse(name), json(rules)));
    }

    /// The user as their own token reaches them.
    pub fn token(&self, user: &str) -> Subject {
        Subject { epoch: Some(self.call(Admit(backend(user)))), ..backend(user) }
    }

    #[track_caller]
    pub fn check_in(&self, who: Participant) -> CheckInReply {
        self.call(CheckIn { who, date: None, time_zone: None, pay: true })
    }

    /// At noon in UTC on each of `count` days from `first`. Gives the last reply.
    #[track_caller]
    pub fn check_in_daily(&mut self, who: &Participant, first: &str, count: i64) -> CheckInReply {
        self.go_to(&format!("{first}T12:00:00Z"));
        for _ in 1..count {
            self.check_in(who.clone());
            self.wait_days(1);
        }
        self.check_in(who.clone())
    }

    pub fn move_to(&self, user: &str, zone: &str) {
        self.patch(backend(user), &format!(r#"{{"time_zone": "{zone}"}}"#));
    }

    #[track_caller]
    pub fn summary(&self, who: Participant) -> Summary {
        self.call(ReadSummary(who))
    }

    pub fn leaders(&self, program: &str, by: Ranking) -> Vec<Leader> {
        self.call(FindLeaders { program: parse(program), by, named_only: false, with_counts: false }).leaders
    }

    pub fn history(&self, who: Participant) -> History {
        self.call(ReadHistory { who, miss: None }).months
    }

    #[track_caller]
    pub fn grant(&self, who: Participant, id: &str, points: i64) -> Entry {
        self.call(Adjust {
            who,
            id: parse(id),
            adjustment: Adjustment { points: Some(points), ..Adjustment::default() },
        })
        .entry
    }

    #[track_caller]
    pub fn patch(&self, subject: Subject, patch: &str) {
        self.call(ChangeSettings { subject, patch: json(patch) });
    }

    pub fn import(&self, users: impl IntoIterator<Item = String>, days: &History) {
        let users = users.into_iter().map(|user| (parse(&user), only_days(days.clone()))).collect();
        self.call(imports::Import { actor: None, program: parse("daily"), users });
    }

    /// Newest first, read in pages of this size.
    pub fn ledger_in_pages(&self, who: &Participant, date: Option<&str>, limit: u32) -> Vec<Entry> {
        let (mut entries, mut from) = (Vec::new(), None);
        loop {
            let range = LedgerRange { from, date: date.map(parse), limit };
            let (page, next) = self.call(ReadLedger { who: who.clone(), range });
            assert!(next.is_none() || page.len() == limit as usize);
            entries.extend(page);
            from = next;
            if from.is_none() {
                return entries;
            }
        }
    }

    pub fn ledger(&self, who: Participant) -> Vec<Entry> {
        self.ledger_in_pages(&who, None, 1000)
    }

    pub fn copy(&self, key: &str) -> Option<Published> {
        self.kv.get(key).map(|text| Published::parse(text).expect("a readable copy"))
    }

    pub fn define(&mut self, definition: Definition) {
        self.last_version += 1;
        let born =
            self.removed_at.entry((definition.kind().name(), definition.name().to_string())).or_default();
        if matches!(definition, Definition::Removed(..)) {
            *born = self.last_version;
        }
        let edition = Edition { version: self.last_version, born: *born };
        self.call(Define(vec![(edition, definition)]));
    }

    fn deliver(&mut self, webhook: &str, letters: &[Letter]) -> Result<(), Failure> {
        for (delivered, letter) in letters.iter().enumerate() {
            let event = json(&letter.body);
            self.requests_made += 1;
            if (self.receiver_refuses)(webhook, &event) {
                return Err(Failure { delivered, .."answered 500".to_owned().into() });
            }
            self.delivered.push((webhook.to_owned(), event));
        }
        Ok(())
    }

    fn run(&mut self, errand: &Errand) -> Outcome {
        match errand {
            Errand::Write(key) => {
                let name = key.to_string();
                self.kv_writes.push(name.clone());
                if self.kv_refuses.is_some_and(|part| name.contains(part)) {
                    return Err("429".to_owned().into());
                }
                match self.shard.copy_for(key, self.now).expect("a copy") {
                    Some(value) => self.kv.insert(name, value),
                    None => self.kv.remove(&name),
                };
            }
            Errand::Read(key) => return Ok(self.kv.get(&key.to_string()).cloned()),
            Errand::Report(_, report) => self.report = report.clone(),
            Errand::Deliver(webhook, letters) => self.deliver(webhook.name.as_str(), letters)?,
            Errand::Push(push) => {
                self.push_failure.clone().map_or(Ok(()), Err)?;
                self.pushed.push(push.clone());
            }
        }
        Ok(None)
    }

    /// Randomness goes on from how much has been written, so it is the same on every run and never repeats.
    fn open(sqlite: &Sqlite, publish_mode: PublishMode) -> Shard {
        let random = RefCell::new(fastrand::Rng::with_seed(sqlite.connection.total_changes()));
        let random = Box::new(move |bytes: &mut [u8]| random.borrow_mut().fill(bytes));
        Shard::new(Platform { db: Database::new(sqlite.clone()), zone_offset, random, publish_mode })
    }
}
