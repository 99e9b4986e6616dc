// The `daybit` command. Tables of masks and of balances are in ../import.ts.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { chance } from "../../scripts/demo/chance.ts";
import { dateOf, monthsOf } from "../../scripts/demo/days.ts";
import { scratchFile, succeeds } from "../../tests/cli/command.ts";
import type { Redis } from "../../tests/cli/redis-server.ts";
import type { Feature } from "./feature.ts";
import { daysAgo, type Store, TODAY, VETERAN } from "./store.ts";

type Arguments = (store: Store, run: number) => string[] | Promise<string[]>;

function daybit(argumentsFor: Arguments): Feature {
  return async (store, run) => {
    const args = await argumentsFor(store, run);
    return () => succeeds(store.server, ...args);
  };
}

/** Each run imports into a new program, so that it finds none of its days there. */
function importing(source: string, argumentsFor: Arguments): Feature {
  return daybit(async (store, run) => {
    const program = `${source}-${run}`;
    await store.server.ok("PUT", `/programs/${program}`, {});
    return ["import", source, ...(await argumentsFor(store, run)), "--program", program];
  });
}

async function backUp({ server }: Store): Promise<string> {
  const file = scratchFile("backup.jsonl");
  await succeeds(server, "backup", file);
  return file;
}

const table = (header: string, rows: string[]): string => `${header}\n${rows.join("\n")}\n`;

function timestamps({ members }: Store): string {
  const rows = members.flatMap(({ user, history }) =>
    [...history.keys()].map((day) => `${user},${dateOf(day)}T0${day % 10}:30:00Z`),
  );
  return scratchFile("days.csv", table("user,date", rows));
}

function loadBitmaps(redis: Redis, { members }: Store): void {
  const months = members.flatMap(({ user, history }) => monthsOf(user, history, TODAY));
  // Redis has day 1 in the highest bit.
  const reversed = (mask: number) => parseInt([...mask.toString(2).padStart(31, "0")].reverse().join(""), 2);
  const writes = months.map(
    ({ user, month, mask }) => `BITFIELD sign:${user}:${month} SET u31 0 ${reversed(mask)}`,
  );
  redis.run(["FLUSHALL", ...writes]);
}

/** A habit as old as the veteran, with a note on some days. */
function habitRows({ scale }: Store, row: (date: string, note: string) => string): string[] {
  const dates = Array.from({ length: 365 * scale }, (_, back) => daysAgo(back)).filter(
    (date) => chance(date, "run") < 0.8,
  );
  return dates.map((date) => row(date, chance(date, "note") < 0.15 ? "In the rain" : ""));
}

function loopExport(store: Store): string {
  const folder = path.dirname(scratchFile("Habits.csv", table("Position,Name,Type", ["001,Run,YES_NO"])));
  const rows = habitRows(store, (date, note) => `${date},YES_MANUAL,${note}`);
  mkdirSync(path.join(folder, "001 Run"));
  writeFileSync(path.join(folder, "001 Run/Checkmarks.csv"), table("Date,Value,Notes", rows));
  return folder;
}

function habitBullExport(store: Store): string {
  const header = "HabitName,HabitDescription,HabitCategory,CalendarDate,Value,CommentText";
  const rows = habitRows(store, (date, note) => `Run,,Health,${date},1,${note}`);
  return scratchFile("habitbull.csv", table(header, rows));
}

export function commandFeatures(redis: Redis): Record<string, Feature> {
  const habit = ["--user", VETERAN, "--habit", "Run"];
  const bitmaps = [`redis://${redis.address}`, "--keys", "sign:{user}:{yyyy}-{MM}", "--layout", "redis-0"];
  return {
    "events as JSON Lines": daybit(() => ["events", scratchFile("events.jsonl")]),
    "events as CSV": daybit(() => ["events", scratchFile("events.csv")]),
    backup: daybit(() => ["backup", scratchFile("backup.jsonl")]),
    "restore --overwrite": daybit(async (store) => ["restore", await backUp(store), "--overwrite"]),
    "import loop": importing("loop", (store) => [loopExport(store), ...habit]),
    "import habitbull": importing("habitbull", (store) => [habitBullExport(store), ...habit]),
    "import csv, of timestamps": importing("csv", (store) => [
      timestamps(store),
      "--time-zone",
      "Asia/Shanghai",
    ]),
    "import redis": importing("redis", (store) => {
      loadBitmaps(redis, store);
      return bitmaps;
    }),
  };
}
