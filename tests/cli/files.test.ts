import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { startServer } from "../support/server.ts";
import { fails, scratchFile, succeeds } from "./command.ts";

const server = await startServer({ clock: "2025-06-01T09:00:00Z" });
after(() => server.stop());

function csv(content: string | Uint8Array, ...options: string[]): string[] {
  return ["import", "csv", scratchFile("rows.csv", content), ...options];
}

function get(user: string, route = ""): Promise<any> {
  return server.ok("GET", `/programs/daily/users/${encodeURIComponent(user)}${route}`);
}

test("rows of a check-in table keep their streak and make-ups, and pay nothing", async () => {
  const rows = `id,user_id,year,month,date,is_backup
1,007,2025,5,2025-05-29,0
2,007,2025,5,2025-05-30,1
3,007,2025,5,2025-05-31,0
4,7,2025,5,2025-05-01,0
5,4294967296,2025,5,2025-05-01,0`;
  const report = await succeeds(server, ...csv(rows));
  assert.equal(
    report,
    "Imported into daily.\nUsers: 3 added, 0 already present\nDays: 5 added, 0 already present\n",
  );

  const summary = await get("007");
  assert.deepEqual([summary.streak.current, summary.total_days, summary.points], [3, 3, 0]);
  assert.equal((await get("007", "/days/2025-05-30")).status, "made_up");
  assert.deepEqual([(await get("7")).total_days, (await get("4294967296")).total_days], [1, 1]);
  assert.equal((await server.ok("POST", "/programs/daily/users/007/check-ins")).summary.streak.current, 4);

  const more = await succeeds(server, ...csv(`${rows}\n6,7,2025,5,2025-05-02,0\n7,8,2025,5,2025-05-02,0`));
  assert.match(more, /Users: 1 added, 3 already present\nDays: 2 added, 5 already present/);
});

test("mask 23 is days 1, 2, 3 and 5 of a month or a week", async () => {
  await succeeds(server, ...csv("uid,flag,ctime\nmonthly,23,2023-09-17 08:00:00", "--masks", "month"));
  assert.equal((await get("monthly", "/months/2023-09")).mask, 23);
  assert.equal((await get("monthly", "/days/2023-09-03")).status, "checked_in");

  await succeeds(server, ...csv("uid,flag,ctime\nweekly,23,2025-01-01 08:00:00", "--masks", "week"));
  const week = await get("weekly", "/weeks/2025-01-01");
  assert.deepEqual([week.start, week.mask], ["2024-12-30", 23]);
});

test("users on 2021-01-11 and on 2021-11-01 are two counts", async () => {
  await succeeds(server, ...csv("user,date\njanuary,2021/1/11\nnovember,2021/11/1"));
  const { days } = await server.ok("GET", "/programs/daily/stats/daily?from=2021-01-01&to=2021-12-31");
  const counts = days.filter((day: any) => day.count).map((day: any) => `${day.date} ${day.count}`);
  assert.deepEqual(counts, ["2021-01-11 1", "2021-11-01 1"]);
});

test("GBK is read with --encoding gbk, and without it the error says so", async () => {
  const gbk = Buffer.from("user,date\n\xd5\xc5\xc8\xfd,2025-03-01\n", "latin1");
  assert.match(await fails(server, ...csv(gbk)), /row 2.*not UTF-8.*--encoding gbk/);
  await succeeds(server, ...csv(gbk, "--encoding", "gbk"));
  assert.equal((await get("张三")).first_day, "2025-03-01");
});

test("3/4/2025 needs --date-order", async () => {
  assert.match(await fails(server, ...csv("user,date\nswap,3/4/2025")), /row 2.*--date-order/);
  await succeeds(server, ...csv("user,date\nswap,3/4/2025", "--date-order", "dmy"));
  assert.equal((await get("swap")).first_day, "2025-04-03");
});

test("a fault in the last row of many leaves everything unwritten", async () => {
  const rows = Array.from({ length: 9000 }, (_, user) => `early-${user},2025-05-01\n`).join("");
  for (const [last, cause] of [
    ["late,2025-02-30", /row 9002.*no such day/],
    ["late,2025-06-02", /row 9002.*in the future/],
    ["~0123456789abcdef,2025-05-01", /no user "~0123456789abcdef"/],
  ] as const) {
    assert.match(await fails(server, ...csv(`user,date\n${rows}${last}`)), cause);
  }
  assert.equal((await get("early-0")).total_days, 0);
});

test("a dry run previews, and writes nothing", async () => {
  const preview = await succeeds(server, ...csv("user,date\ndry,2023-09-30\ndry,2023-10-01", "--dry-run"));
  assert.match(preview, /"dry": 2 days done, current streak 0, longest 2\n {2}2023-09: 30\n {2}2023-10: 1\n/);
  assert.equal((await get("dry")).total_days, 0);
});

test("a Loop habit keeps its streak for someone who signed up, and does not move their today", async () => {
  const { user } = await server.ok("POST", "/accounts", { time_zone: "Pacific/Honolulu" });
  const folder = path.dirname(scratchFile("Habits.csv", "Position,Name,Type\n001,Run,YES_NO\n"));
  mkdirSync(path.join(folder, "001 Run"));
  const days = "06-02,YES_AUTO 06-01,YES_AUTO 05-31,YES_AUTO 05-30,YES_MANUAL 05-29,SKIP 05-28,YES_MANUAL";
  const rows = days.split(" ").map((day) => `2025-${day},\n`);
  writeFileSync(path.join(folder, "001 Run/Checkmarks.csv"), `Date,Value,Notes\n${rows.join("")}`);

  assert.match(await succeeds({}, "import", "loop", folder), /#1 "Run": 2 days done/);
  await succeeds(server, "import", "loop", folder, "--user", user, "--habit", "Run");
  const summary = await get(user);
  assert.deepEqual([summary.today, summary.streak.current], ["2025-05-31", 2]);
  assert.deepEqual((await get(user, "/months/2025-05")).days.slice(27), [
    "checked_in",
    "excused",
    "checked_in",
    "excused",
  ]);
});

test("a Loop habit brings its notes and amounts, and prints a goal that a program takes", async () => {
  const habits = "Position,Name,Type,Unit,Target Type,Target Value\n001,Run,NUMERICAL,km,AT_LEAST,2.5\n";
  const folder = path.dirname(scratchFile("Habits.csv", habits));
  mkdirSync(path.join(folder, "001 Run"));
  const days = 'Date,Value,Notes\n2025-05-03,SKIP,ill\n2025-05-02,1100,\n2025-05-01,2500,"=wet,\n""cold"""\n';
  writeFileSync(path.join(folder, "001 Run/Checkmarks.csv"), days);
  const args = ["import", "loop", folder, "--user", "runner", "--habit", "Run", "--scale", "100"];

  const rule = /Give the program (.*)/.exec(await succeeds({}, ...args, "--dry-run"))![1];
  await server.ok("PUT", "/programs/run", JSON.parse(`{${rule}}`));
  assert.equal((await server.ok("GET", "/programs/run")).goal.amount, 250);
  for (let run = 0; run < 2; run++) {
    assert.match(await succeeds(server, ...args, "--program", "run"), /Sent 2 notes and 2 amounts/);
  }
  const day = (number: number) => server.ok("GET", `/programs/run/users/runner/days/2025-05-0${number}`);
  assert.deepEqual(await Promise.all([1, 2, 3].map(day)), [
    { date: "2025-05-01", status: "checked_in", amount: 250, note: '=wet,\n"cold"' },
    { date: "2025-05-02", status: "none", amount: 110 },
    { date: "2025-05-03", status: "excused", note: "ill" },
  ]);
});

test("a dry run's estimate is near the rows that the import then writes", async (t) => {
  const empty = await startServer({ clock: "2025-06-01T09:00:00Z" });
  t.after(() => empty.stop());
  const rows = Array.from(
    { length: 3000 },
    (_, row) => `u${row % 500},2024-0${1 + Math.floor(row / 500)}-01`,
  );
  const args = csv(`user,date\n${rows.join("\n")}`);
  const estimate = Number(
    /about ([\d,]+) rows/.exec(await succeeds({}, ...args, "--dry-run"))![1].replace(",", ""),
  );

  const updateStatistics = () =>
    empty.ok("GET", "/programs/daily/stats/active?from=2024-01-01&to=2024-01-01");
  await updateStatistics();
  await empty.resetCounters();
  await succeeds(empty, ...args);
  await updateStatistics();
  await empty.published();
  const { rowsWritten, alarmsSet } = await empty.counters();
  assert.ok(
    Math.abs((rowsWritten + alarmsSet) / estimate - 1) < 0.25,
    `${rowsWritten} + ${alarmsSet}, not ${estimate}`,
  );
});

test("a HabitBull habit goes to its user", async () => {
  const rows = `HabitName,HabitDescription,HabitCategory,CalendarDate,Value,CommentText
Walk,,Health,2024-03-01,1,
Walk,,Health,2024-03-02,0,
Draw,,Art,2024-03-03,1,`;
  await succeeds(
    server,
    "import",
    "habitbull",
    scratchFile("h.csv", rows),
    "--user",
    "bull",
    "--habit",
    "Walk",
  );
  assert.equal((await get("bull", "/months/2024-03")).mask, 1);
});

test("a wrong setting is named, and the key is never shown", async () => {
  const args = csv("user,date\nsettings,2025-05-01");
  assert.match(await fails({ apiKey: server.apiKey }, ...args), /set DAYBIT_URL/);
  assert.match(await fails({ url: server.url }, ...args), /set DAYBIT_API_KEY/);
  assert.match(await fails(server, ...args, "--program", "missing"), /404.*missing/);
  for (const apiKey of ["hunter2", "hunter2\nhunter2", await server.tokenFor("someone")]) {
    const error = await fails({ url: server.url, apiKey }, ...args);
    assert.match(error, /DAYBIT_API_KEY/);
    assert.ok(!error.includes(apiKey.slice(0, 7)), error);
  }
  assert.ok(!(await succeeds(server, "import", "csv", "--help")).includes(server.apiKey));
});

test("an id cannot send commands to the terminal", async () => {
  const rows = "user,date\n\x1b[2Jx,2025-05-01";
  const shown =
    (await fails({}, ...csv(rows, "--dry-run"))) +
    (await succeeds({}, ...csv(rows, "--dry-run", "--literal-ids")));
  assert.equal(shown.split("\\u{1b}[2Jx").length, 3);
  assert.ok(!shown.includes("\x1b"));
});
