-- Readies format 1 for the schema of format 2. The upgrade job moves what members_1, ledger and outbox hold.
ALTER TABLE members RENAME TO members_1;
ALTER TABLE shard DROP COLUMN failed_publishes;
ALTER TABLE shard ADD COLUMN row_floor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shard ADD COLUMN program_floor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE definitions ADD COLUMN born INTEGER NOT NULL DEFAULT 0;
DROP INDEX named_users;
ALTER TABLE users ADD COLUMN zone_cleared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN sign_in_changed_at INTEGER;
ALTER TABLE users ADD COLUMN changes_on TEXT;
ALTER TABLE users ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN remind_at TEXT;
ALTER TABLE users ADD COLUMN tags TEXT;
ALTER TABLE timeline_days ADD COLUMN marks_on TEXT;
ALTER TABLE timeline_days ADD COLUMN marks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE timeline_days ADD COLUMN off_at INTEGER;
CREATE TABLE zone_changes_1 (
  program TEXT NOT NULL,
  number INTEGER NOT NULL,
  at INTEGER NOT NULL,
  calendar TEXT NOT NULL,
  PRIMARY KEY (program, number)
) WITHOUT ROWID;
