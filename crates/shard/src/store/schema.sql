-- Format 2. Dates are YYYY-MM-DD, and instants are milliseconds since 1970.
-- Each index entry is a billed write, so an ordinary check-in touches none.
-- The upgrade from format 1 runs this too, and keeps the tables that it already has.

-- One row.
CREATE TABLE IF NOT EXISTS shard (
  -- The highest revision at which anything was ended, so that a member who is made again repeats none.
  revision_floor INTEGER NOT NULL,
  -- The highest number of a deleted user. AUTOINCREMENT would write a row more for each new user.
  number_floor INTEGER NOT NULL,
  -- The highest id of a deleted row of the journal, which jobs and the feed's readers may have passed.
  row_floor INTEGER NOT NULL DEFAULT 0,
  -- The highest id of a deleted program.
  program_floor INTEGER NOT NULL DEFAULT 0
);
INSERT INTO shard SELECT 0, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM shard);

-- Copies of the catalog's programs, timelines and webhooks. One that was removed has an empty body.
CREATE TABLE IF NOT EXISTS definitions (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  body TEXT NOT NULL,
  -- The version at which the last of this name was removed.
  born INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (kind, name)
) WITHOUT ROWID;

-- The number is the user's bit in every bitmap.
CREATE TABLE IF NOT EXISTS users (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  epoch TEXT NOT NULL,
  recovery_hash TEXT,
  time_zone TEXT,
  day_starts_at TEXT NOT NULL,
  display_name TEXT,
  -- Whether a zone was ever cleared, so that the next one is not the user's first.
  zone_cleared INTEGER NOT NULL DEFAULT 0,
  sign_in_changed_at INTEGER,
  -- What the user's own token has used of its allowance, and on which date in UTC.
  changes_on TEXT,
  changes INTEGER NOT NULL DEFAULT 0,
  remind_at TEXT,
  -- A JSON list, or NULL for none.
  tags TEXT
);

-- One user in one program.
CREATE TABLE members (
  -- The program's id times 2^32, plus the user's number. So a program's members lie together.
  id INTEGER PRIMARY KEY,
  -- These are derived from the state, for what reads all members at once: see Standing.
  points INTEGER NOT NULL,
  total INTEGER NOT NULL,
  recent_days INTEGER NOT NULL,
  streak INTEGER NOT NULL,
  streak_ends_at INTEGER,
  at_risk_from INTEGER,
  at_risk_until INTEGER,
  last_done TEXT,
  done_until INTEGER,
  clock TEXT NOT NULL,
  due_at INTEGER,
  revision INTEGER NOT NULL,
  -- When the masks last changed: those of the month of the state's today, and those before it.
  month_revision INTEGER NOT NULL,
  past_revision INTEGER NOT NULL,
  -- How many of the program's changes of calendar have been applied.
  calendar_changes INTEGER NOT NULL,
  -- The two ends of the ledger in the journal.
  newest_row INTEGER,
  oldest_row INTEGER,
  -- The newest row that is more than a reminder. Only that one need be published.
  changed_row INTEGER,
  -- On demand, changes are published promptly until then.
  wanted_until INTEGER,
  badge_changed_at INTEGER,
  badge TEXT,
  -- The core's Member, as JSON, but for its history, which is packed in months.
  state TEXT NOT NULL,
  months BLOB NOT NULL
);
CREATE INDEX members_by_badge ON members (badge) WHERE badge IS NOT NULL;

-- What a transaction did to a member, in the order of the commits. Each job reads on from its own position.
-- A row with neither entries nor events is a notice to one job, which deletes it.
CREATE TABLE journal (
  id INTEGER PRIMARY KEY,
  member INTEGER NOT NULL,
  at INTEGER NOT NULL,
  -- What KV needs: see Publish.
  publish INTEGER,
  -- The row with this member's next older entries.
  previous INTEGER,
  -- A bit for each type of event in the row. What a restore or the upgrade brought did not happen now, and has none.
  types INTEGER NOT NULL,
  -- What the events say beside their entries: see Facts.
  facts TEXT,
  -- How many entries there are, and the sequence of the newest. Reads stop by these.
  count INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  -- The member's bits to flip in the day bitmaps.
  flips BLOB,
  entries TEXT
);

-- Callers' own ids for grants, spends, purchases and activities, and where their entries are.
CREATE TABLE receipts (
  member INTEGER NOT NULL,
  reference TEXT NOT NULL,
  row INTEGER NOT NULL,
  PRIMARY KEY (member, reference, row)
) WITHOUT ROWID;

-- The days that have activities or a note.
CREATE TABLE days (
  member INTEGER NOT NULL,
  date TEXT NOT NULL,
  amount INTEGER,
  note TEXT,
  PRIMARY KEY (member, date)
) WITHOUT ROWID;

-- The events that a webhook's job has passed and not delivered.
CREATE TABLE deliveries (
  -- The webhook's slot.
  webhook INTEGER NOT NULL,
  -- The id, and not the number, so that the deletion of a user comes before the events of their namesake.
  user TEXT NOT NULL,
  position INTEGER NOT NULL,
  event TEXT NOT NULL,
  at INTEGER NOT NULL,
  -- Only a user's first that has not been given up on has it. The others wait behind that one.
  due_at INTEGER,
  given_up INTEGER NOT NULL DEFAULT 0,
  failing_since INTEGER,
  failed_at INTEGER,
  cause TEXT,
  PRIMARY KEY (webhook, user, position)
) WITHOUT ROWID;
CREATE INDEX deliveries_by_time ON deliveries (webhook, due_at) WHERE due_at IS NOT NULL;

CREATE TABLE push_subscriptions (
  user INTEGER NOT NULL,
  id TEXT NOT NULL,
  at INTEGER NOT NULL,
  endpoint TEXT NOT NULL,
  -- A Subscriber, as JSON.
  body TEXT NOT NULL,
  PRIMARY KEY (user, id)
) WITHOUT ROWID;

-- The reminders that are still to be pushed to a subscription.
CREATE TABLE pushes (
  id INTEGER PRIMARY KEY,
  member INTEGER NOT NULL,
  subscription TEXT NOT NULL,
  date TEXT NOT NULL,
  due_at INTEGER NOT NULL,
  failures INTEGER NOT NULL
);

-- One series' day bitmaps, for a month and a chunk of users. The rows are large, so they have a rowid.
CREATE TABLE month_bitmaps (
  program INTEGER NOT NULL,
  series INTEGER NOT NULL,
  chunk INTEGER NOT NULL,
  month TEXT NOT NULL,
  bits BLOB NOT NULL,
  UNIQUE (program, series, chunk, month)
);

-- What rewards paid for each date of a month, as JSON. It is folded in from the journal, as the bitmaps are.
CREATE TABLE month_payouts (
  program INTEGER NOT NULL,
  month TEXT NOT NULL,
  payouts TEXT NOT NULL,
  PRIMARY KEY (program, month)
) WITHOUT ROWID;

-- The KV keys whose older copies must not be served: after a revocation, a deletion or a hidden badge.
CREATE TABLE endings (
  key TEXT PRIMARY KEY,
  revision INTEGER NOT NULL,
  -- Whether KV has taken the write. If so, due_at is when to read it back.
  written INTEGER NOT NULL,
  due_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX endings_by_time ON endings (written, due_at);

-- The deleted programs and timelines that still have rows.
CREATE TABLE purges (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  -- The program's id, or NULL for a timeline.
  program INTEGER,
  -- How far the journal has been cleared, and where it ended at the deletion.
  passed_row INTEGER NOT NULL,
  last_row INTEGER NOT NULL
);

CREATE TABLE jobs (
  name TEXT PRIMARY KEY,
  position INTEGER,
  starts_at INTEGER,
  failures INTEGER NOT NULL,
  failing_since INTEGER,
  retry_at INTEGER
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS timeline_days (
  user INTEGER NOT NULL,
  -- Its name and, if an earlier one of that name was deleted, a slash and its born.
  timeline TEXT NOT NULL,
  date TEXT NOT NULL,
  starts_at INTEGER NOT NULL,
  ends_at INTEGER NOT NULL,
  slot_minutes INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  slots BLOB NOT NULL,
  -- As in users. The count rides on the row that a mark writes anyway, and the user's highest one holds.
  marks_on TEXT,
  marks INTEGER NOT NULL DEFAULT 0,
  -- When a mark last turned the present slot off, while the slot before it was on in this row.
  off_at INTEGER,
  PRIMARY KEY (user, timeline, date)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS timeline_days_by_end ON timeline_days (timeline, ends_at);
CREATE INDEX IF NOT EXISTS timeline_days_by_expiry ON timeline_days (expires_at);
