//! The sizes past which a request is refused. The limits on rules, ranges and queries are in the core.

pub const MAX_BODY_BYTES: usize = 64 * 1024;
pub const MAX_IMPORT_BYTES: usize = 4 * 1024 * 1024;
pub const MAX_RESTORE_BYTES: usize = 8 * 1024 * 1024;
/// Of users in a page, or entries in a ledger. No more whole ones than this fit in [`MAX_RESTORE_BYTES`].
pub const MAX_RESTORE_ITEMS: usize = 100_000;
/// Of one user in one timeline: more than are ever kept.
pub const MAX_RESTORE_DAYS: usize = 500;
/// Of one import, which may have as many days and as many balances too.
pub const MAX_IMPORT_MONTHS: usize = 5000;

pub const MAX_BATCH_ITEMS: usize = 1000;
pub const MAX_BATCH_BYTES: usize = 1024 * 1024;

pub const MAX_ID_BYTES: usize = 128;
pub const MAX_DISPLAY_NAME_CHARS: usize = 40;
pub const MAX_NOTE_CHARS: usize = 500;

pub const MAX_PROGRAMS: usize = 200;
pub const MAX_TIMELINES: usize = 100;
pub const MAX_WEBHOOKS: usize = 10;
pub const MAX_TAGS: usize = 20;
/// Of one user. A further one replaces the oldest.
pub const MAX_PUSH_SUBSCRIPTIONS: usize = 10;
pub const MAX_URL_BYTES: usize = 2000;

pub const DEFAULT_PAGE_SIZE: u32 = 100;
pub const MAX_LEDGER_PAGE_SIZE: u32 = 1000;
pub const MAX_SEGMENT_PAGE_SIZE: u32 = 10_000;
pub const MAX_SEARCH_PAGE_SIZE: u32 = 1000;
pub const MAX_EVENT_PAGE_SIZE: u32 = 5000;
pub const FAILURES_LISTED: usize = 100;
pub const LEADERBOARD_SIZE: usize = 100;

/// How many changes, such as settings, notes and activities, a user's own token may make in a day.
pub const DAILY_CHANGES: u32 = 100;
/// How many more it may make once those are used up, if they are revocations.
pub const DAILY_REVOCATIONS: u32 = 20;
/// How many timeline days a user's own token may mark in a day.
pub const DAILY_MARKS: u32 = 3000;

pub const DEFAULT_TOKEN_SECONDS: u32 = 24 * 3600;
pub const MAX_TOKEN_SECONDS: u32 = 366 * 24 * 3600;
pub const DEFAULT_OVERLAP_SECONDS: u32 = 24 * 3600;
pub const MAX_OVERLAP_SECONDS: u32 = 30 * 24 * 3600;
pub const MIN_SECRET_CHARS: usize = 32;

pub const MAX_KEYS: usize = 100;
pub const MAX_KEY_NAME_CHARS: usize = 64;
/// Of one key or token. A token carries their names, and must fit in a header.
pub const MAX_SCOPE_PROGRAMS: usize = 50;
pub const MAX_AUDIT_PAGE_SIZE: u32 = 1000;
pub const AUDIT_KEEP_DAYS: i64 = 400;
