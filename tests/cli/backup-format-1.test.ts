// Every later release must restore this file. Never regenerate it.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { startServer } from "../support/server.ts";
import { succeeds } from "./command.ts";

const FIXTURE = path.resolve(import.meta.dirname, "../fixtures/backup-format-1.jsonl");
const SIGNED_UP = "~2b5f2c6db132eda9";
const RECOVERY_KEY = "fjJiNWYyYzZkYjEzMmVkYTk.5421caeebce5f83a95b6e032789b17fc";

test("a backup of format 1 restores", async (t) => {
  const server = await startServer({ clock: "2025-06-10T10:00:00Z" });
  t.after(() => server.stop());
  const get = (route: string) => server.ok("GET", route);
  assert.match(await succeeds(server, "restore", FIXTURE), /Restored 2 users/);

  assert.equal((await get("/programs/daily")).name, "每日签到");
  assert.equal((await get("/programs/gym")).week_starts_on, "sunday");

  const member = "/programs/daily/users/007";
  const { streak, total_days, points, freezes, badge } = await get(member);
  assert.deepEqual([streak, total_days, points, freezes], [{ current: 8, longest: 8 }, 12, 230, 1]);
  assert.deepEqual((await get(`${member}/history`)).months, {
    "2024-02": { mask: 23, made_up_mask: 4, excused_mask: 8 },
    "2025-06": { mask: 0b1_0111_1111, made_up_mask: 0, excused_mask: 0b1000_0000 },
  });
  const { entries } = await get(`${member}/ledger`);
  assert.equal(
    entries.reduce((sum: number, entry: any) => sum + entry.points, 0),
    230,
  );
  assert.equal(
    (await server.ok("PUT", `${member}/ledger/gift`, { points: 200, note: "two\nlines" })).points,
    230,
  );
  assert.equal((await get("/programs/gym/users/007/months/2025-06")).mask, 0b101);
  assert.equal((await get("/timelines/door/users/007/days/2025-06-10")).minutes_on, 60);
  assert.equal((await get("/timelines/activity/count")).count, 1);

  const { days } = await get("/programs/daily/stats/daily?from=2025-06-07&to=2025-06-09");
  assert.deepEqual(
    days.map((day: any) => [day.count, day.made_up]),
    [
      [2, 0],
      [0, 1],
      [2, 0],
    ],
  );

  const { token } = await server.ok("POST", "/tokens", { recovery_key: RECOVERY_KEY });
  assert.deepEqual(await server.ok("GET", "/users/me", undefined, token), {
    user: SIGNED_UP,
    time_zone: "Asia/Shanghai",
    day_starts_at: "03:00",
    display_name: "早起",
  });
  assert.equal((await get(`/programs/daily/users/${SIGNED_UP}`)).make_ups_left, 2);

  await server.published();
  assert.equal((await fetch(server.url + badge)).status, 200);
});
