-- Format 1. Dates are YYYY-MM-DD, and instants are milliseconds since 1970.
-- Each index entry is a billed write, so an ordinary check-in touches none.

-- One row.
CREATE TABLE shard (
  -- The highest revision of any deleted member, so that none repeats.
  revision_floor INTEGER NOT NULL,
  -- The same for users' numbers. AUTOINCREMENT would write a row more for each new user.
  number_floor INTEGER NOT NULL,
  -- Alarms in a row in which KV took nothing. An idle object loses its memory between two of them.
  failed_publishes INTEGER NOT NULL
);
INSERT INTO shard VALUES (0, 0, 0);

-- Copies of the catalog's programs and timelines.
CREATE TABLE definitions (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (kind, name)
) WITHOUT ROWID;

-- The number is the user's bit in every bitmap.
CREATE TABLE users (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  epoch TEXT NOT NULL,
  recovery_hash TEXT,
  time_zone TEXT,
  day_starts_at TEXT NOT NULL,
  display_name TEXT
);
CREATE INDEX named_users ON users (number) WHERE display_name IS NOT NULL;

CREATE TABLE members (
  user INTEGER NOT NULL,
  program TEXT NOT NULL,
  revision INTEGER NOT NULL,
  -- How many of the program's changes of zone have been applied.
  zone_changes INTEGER NOT NULL,
  -- These four are derived from the state at each save, for the leaderboards.
  points INTEGER NOT NULL,
  total INTEGER NOT NULL,
  streak INTEGER NOT NULL,
  streak_lasts_through TEXT NOT NULL,
  badge TEXT,
  -- The core's Member, as JSON, but for its history, which is packed in months.
  state TEXT NOT NULL,
  months BLOB NOT NULL,
  PRIMARY KEY (user, program)
) WITHOUT ROWID;
CREATE INDEX badges ON members (badge) WHERE badge IS NOT NULL;

CREATE TABLE ledger (
  user INTEGER NOT NULL,
  program TEXT NOT NULL,
  sequence INTEGER NOT NULL,
  at INTEGER NOT NULL,
  time_zone TEXT NOT NULL,
  date TEXT NOT NULL,
  kind TEXT NOT NULL,
  points INTEGER NOT NULL,
  days INTEGER,
  excuse TEXT,
  day_starts_at TEXT,
  reference TEXT,
  note TEXT,
  PRIMARY KEY (user, program, sequence)
) WITHOUT ROWID;
CREATE INDEX ledger_references ON ledger (user, program, reference) WHERE reference IS NOT NULL;

CREATE TABLE bitmaps (
  program TEXT NOT NULL,
  series INTEGER NOT NULL,
  chunk INTEGER NOT NULL,
  date TEXT NOT NULL,
  bits BLOB NOT NULL,
  PRIMARY KEY (program, series, chunk, date)
) WITHOUT ROWID;

-- The keys on which KV is behind.
CREATE TABLE outbox (
  key TEXT PRIMARY KEY,
  -- Rises with each change, so that one made during a KV write is not taken for published.
  version INTEGER NOT NULL,
  since INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE timeline_days (
  user INTEGER NOT NULL,
  timeline TEXT NOT NULL,
  date TEXT NOT NULL,
  starts_at INTEGER NOT NULL,
  ends_at INTEGER NOT NULL,
  slot_minutes INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  slots BLOB NOT NULL,
  PRIMARY KEY (user, timeline, date)
) WITHOUT ROWID;
CREATE INDEX timeline_days_by_end ON timeline_days (timeline, ends_at);
CREATE INDEX timeline_days_by_expiry ON timeline_days (expires_at);
