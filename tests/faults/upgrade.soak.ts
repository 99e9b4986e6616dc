// Format 1 to 2 on one shard that holds its 64th of 1,000,000 users. Shards share nothing, so one is the unit.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { addDays, member, seededRandom, serve, sum, times } from "../support/api.ts";
import { usersOfShard } from "../support/server.ts";

const [SHARD, USERS, DAY_MS] = [0, 15_625, 86_400_000];
const MS_BETWEEN_KILLS = 3000;

// The real clock, since an alarm may ring after a restart before a frozen one is set again.
const server = await serve();
const TODAY = new Date().toISOString().slice(0, 10);

/** Each has one run of days: a few of three years, some of 200 days, most of weeks. Half have lapsed. */
const users = usersOfShard(SHARD, USERS).map((id, index) => {
  const days = index % 1000 === 0 ? 1095 : index % 20 === 0 ? 200 : 1 + (index % 39);
  const last = addDays(TODAY, index % 2 ? -1 - (index % 60) : -1);
  const ledger = (index + 1).toString(16).padStart(16, "0");
  return { id, number: index + 1, days, first: addDays(last, 1 - days), last, ledger, checkIns: new Set() };
});
const noonOf = (date) => Date.parse(date) + DAY_MS / 2;

/** What format 1 holds of a user's ledger, newest first. */
const oldEntries = ({ days, last, ledger }) =>
  times(days, (ago) => addDays(last, -ago)).flatMap((date) => [
    [`${ledger}-${noonOf(date) + 1}`, date, "daily", 10],
    [`${ledger}-${noonOf(date)}`, date, "check_in", 0],
  ]);

function packedMonths({ days, first }) {
  const masks = new Map();
  for (const date of times(days, (day) => new Date(addDays(first, day)))) {
    const month = (date.getUTCFullYear() - 1900) * 12 + date.getUTCMonth();
    masks.set(month, (masks.get(month) ?? 0) + 2 ** (date.getUTCDate() - 1));
  }
  const bytes = Buffer.alloc(6 * masks.size);
  [...masks].forEach(([month, mask], index) =>
    bytes.writeUInt32LE(mask, bytes.writeUInt16LE(3 * month, 6 * index)),
  );
  return bytes.toString("hex");
}

function rowsOf(user) {
  const { id, number, days, first, last, ledger } = user;
  const [points, revision] = [10 * days, noonOf(last)];
  const clock = { time_zone: "UTC", day_starts_at: "00:00" };
  const state = {
    months: {},
    today: last,
    clock,
    points,
    freezes: 0,
    last_entry: `${ledger}-${revision + 1}`,
  };
  return `
    INSERT INTO users VALUES (${number}, '${id}', ${noonOf(first)}, '${ledger}', NULL, NULL, '00:00', NULL);
    INSERT INTO members VALUES (${number}, 'daily', ${revision}, 0, ${points}, ${days}, ${days},
      '${addDays(last, 1)}', NULL, '${JSON.stringify(state)}', X'${packedMonths(user)}');
    WITH RECURSIVE days(at) AS (SELECT ${noonOf(first)} UNION ALL SELECT at + ${DAY_MS} FROM days WHERE at < ${revision})
    INSERT INTO ledger SELECT ${number}, 'daily', at + column1, at, 'UTC', date(at / 1000, 'unixepoch'), column2,
      column3, NULL, NULL, NULL, NULL, NULL FROM days, (VALUES (0, 'check_in', 0), (1, 'daily', 10));`;
}

/** The bitmaps stay empty, since the upgrade makes them anew from the members. */
async function storeFormat1() {
  const tables = readFileSync("tests/fixtures/stored-1/shard.sql", "utf8").match(/^CREATE [^]*?;$/gm);
  await server.sql(
    SHARD,
    `${tables.join("")} INSERT INTO format VALUES (1); INSERT INTO shard VALUES (0, 0, 0)`,
  );
  for (let start = 0; start < USERS; start += 100) {
    await server.sql(
      SHARD,
      users
        .slice(start, start + 100)
        .map(rowsOf)
        .join(""),
    );
  }
}

const isUpgrading = async () => (await server.ok("GET", "/health")).jobs.some(({ job }) => job === "upgrade");

/** Checks in and reads back as random users, until a kill. Gives the longest wait for a reply. */
async function useUntil(killed, random) {
  let longestMs = 0;
  async function call(method, route) {
    const started = performance.now();
    const reply = await server.api(method, route).catch(() => null);
    assert.ok(reply ? reply.status < 300 : killed.aborted, `only a kill fails ${route}: ${reply?.status}`);
    longestMs = Math.max(longestMs, performance.now() - started);
    return reply?.body;
  }
  while (!killed.aborted) {
    const user = users[random(USERS)];
    const checkIn = await call("POST", `${member(user.id)}/check-ins`);
    if (checkIn) user.checkIns.add(checkIn.date);
    assert.ok(!checkIn || checkIn.summary.total_days > user.days, user.id);
    const oldest = await call("GET", `${member(user.id)}/ledger?date=${user.first}`);
    assert.ok(!oldest || oldest.entries.length === 2, user.id);
    // Few enough calls that the job, and not they, does most of the moving.
    await sleep(50);
  }
  return longestMs;
}

/** Each user's state and whole ledger, by a backup, which may split a user between pages. */
async function* backedUp() {
  let record;
  for (let query = ""; query !== undefined;) {
    const page = await server.ok("GET", `/backup${query}`);
    for (const { user, programs } of page.users) {
      if (record && record.user !== user) yield record;
      if (record?.user !== user) record = { user, state: undefined, ledger: [] };
      record.state ??= programs[0]?.state;
      record.ledger.push(...(programs[0]?.ledger ?? []));
    }
    query = page.next_cursor ? `?cursor=${page.next_cursor}` : undefined;
  }
  yield record;
}

test("a full shard is upgraded while it answers, and kills lose nothing", async (t) => {
  await storeFormat1();
  const [random, started] = [seededRandom(13), performance.now()];
  let [kills, longestMs] = [0, 0];
  for (let upgrading = await isUpgrading(); upgrading;) {
    const killed = new AbortController();
    const killLater = async () => {
      await sleep(MS_BETWEEN_KILLS);
      upgrading = await isUpgrading();
      kills += Number(upgrading);
      killed.abort();
      await server.restart({ kill: true });
    };
    const [, ...waits] = await Promise.all([killLater(), ...times(4, () => useUntil(killed.signal, random))]);
    longestMs = Math.max(longestMs, ...waits);
  }
  const [entries, seconds] = [2 * sum(users.map((user) => user.days)), (performance.now() - started) / 1000];
  t.diagnostic(
    `${entries} entries, ${seconds.toFixed(0)} s, ${kills} kills, longest reply ${longestMs.toFixed(0)} ms`,
  );
  assert.ok(kills > 0, "a kill came in the middle of the upgrade");

  const [waiting, doneOn] = [new Map(users.map((user) => [user.id, user])), new Map()];
  for await (const { user: id, state, ledger } of backedUp()) {
    const user = waiting.get(id);
    waiting.delete(id);
    const oldest = ledger.slice(-2 * user.days).map(({ id, date, kind, points }) => [id, date, kind, points]);
    assert.deepEqual(oldest, oldEntries(user), id);
    assert.equal(sum(ledger.map((entry) => entry.points)), state.points, id);

    const dates = ledger.filter((entry) => entry.kind === "check_in").map((entry) => entry.date);
    const bits = Object.values(state.months).map(({ mask }) => mask.toString(2).replaceAll("0", "").length);
    assert.deepEqual([new Set(dates).size, sum(bits)], [dates.length, dates.length], id);
    assert.ok(user.checkIns.isSubsetOf(new Set(dates)), `${id} has each check-in that was acknowledged`);
    for (const date of dates) doneOn.set(date, (doneOn.get(date) ?? 0) + 1);
  }
  assert.equal(waiting.size, 0);

  const { days } = await server.ok(
    "GET",
    `/programs/daily/stats/daily?from=${addDays(TODAY, -1095)}&to=${TODAY}`,
  );
  assert.deepEqual(
    days.map((day) => day.count),
    days.map((day) => doneOn.get(day.date) ?? 0),
  );
  await server.published();
});
