// PUT, PATCH and If-Match, for programs and timelines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, member, serve, statuses, times } from "../support/api.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z" });
const daily = await server.ok("GET", "/programs/daily");
const tagOf = async (route, token?) => (await server.api("GET", route, { token })).headers.get("etag");
const ifMatch = (method, route, tag, body) =>
  server.api(method, route, { body, headers: { "if-match": tag } });

test("a patch changes only what it names", async () => {
  const route = "/programs/campaign";
  const before = await server.ok("PUT", route, { ...daily, ends_on: "2025-06-01", points_label: "金币" });
  const { body: after } = await server.api("PATCH", route, {
    body: { rewards: { daily: [5, 6], streak: { 3: null, 5: 40 } }, make_ups: { cost: 1 } },
    headers: { "content-type": "application/merge-patch+json" },
  });
  assert.deepEqual(after, {
    ...before,
    rewards: { ...before.rewards, daily: [5, 6], streak: { 5: 40, 7: 50, 30: 300 } },
    make_ups: { ...before.make_ups, cost: 1 },
  });
  assert.deepEqual(await server.ok("GET", route), after);
  assertProblem(await server.api("POST", `${member("a", "campaign")}/check-ins`), 409, "program_ended");

  const reopened = await server.ok("PATCH", route, { ends_on: null, freezes: null, name: null });
  assert.deepEqual([reopened.ends_on, reopened.freezes, reopened.name], [undefined, undefined, "campaign"]);
  assert.equal((await server.ok("POST", `${member("a", "campaign")}/check-ins`)).summary.points, 5);
});

test("a timeline's patch keeps the rest, and null gives the default", async () => {
  const rules = { slot_minutes: 5, keep_days: 30, time_zone: "Asia/Tokyo", user_access: "write" };
  await server.ok("PUT", "/timelines/door", rules);
  assert.deepEqual(await server.ok("PATCH", "/timelines/door", { keep_days: 60 }), {
    ...rules,
    keep_days: 60,
  });
  const nulls = { slot_minutes: null, keep_days: null, time_zone: null, user_access: null };
  const defaults = { slot_minutes: 15, keep_days: 7, time_zone: "UTC", user_access: "read" };
  assert.deepEqual(await server.ok("PATCH", "/timelines/door", nulls), defaults);
  assert.deepEqual(await server.ok("PATCH", "/timelines/activity", nulls), {
    ...defaults,
    user_access: "write",
  });
});

test("a patch creates nothing", async () => {
  assertProblem(await server.api("PATCH", "/programs/typo", { body: {} }), 404, "unknown_program");
  assertProblem(await server.api("PATCH", "/timelines/typo", { body: {} }), 404, "unknown_timeline");
});

test("patches that overlap are all kept", async () => {
  await server.ok("PUT", "/programs/crowded", {});
  const patch = (index) =>
    server.ok("PATCH", "/programs/crowded", { rewards: { total: { [index + 1]: 1 } } });
  await Promise.all(times(6, patch));
  assert.equal(Object.keys((await server.ok("GET", "/programs/crowded")).rewards.total).length, 6);
});

for (const [route, change] of [
  ["/programs/guarded", (number) => ({ name: `Version ${number}` })],
  ["/timelines/guarded", (number) => ({ keep_days: 10 + number })],
] as const) {
  test(`If-Match lets one change through to ${route}`, async () => {
    assertProblem(await ifMatch("PUT", route, "*", {}), 412, "precondition_failed");
    const first = (await server.api("PUT", route, { body: {} })).headers.get("etag");
    assert.match(first, /^"[0-9a-f]+"$/);
    assert.deepEqual([await tagOf(route), await tagOf(route, await server.tokenFor("a"))], [first, first]);

    const replies = await Promise.all(
      times(6, (at) => ifMatch(at % 2 ? "PUT" : "PATCH", route, first, change(at))),
    );
    assert.deepEqual(statuses(replies), { 200: 1, 412: 5 });
    const winner = replies.find((reply) => reply.status === 200);
    assert.deepEqual(await server.ok("GET", route), winner.body);

    const tag = winner.headers.get("etag");
    for (const header of [tag, `W/${tag}`, `${first}, ${tag}`, "*"])
      assert.equal((await ifMatch("PATCH", route, header, {})).headers.get("etag"), tag, header);
    for (const header of [first, "nonsense"])
      assertProblem(await ifMatch("PATCH", route, header, {}), 412, "precondition_failed");
  });

  test(`a PUT of ${route} that leaves out user_access keeps it, also in a race`, async () => {
    const put = (at) => server.ok("PUT", route, change(at));
    await Promise.all([put(0), server.ok("PATCH", route, { user_access: "none" }), put(1), put(2)]);
    assert.equal((await put(3)).user_access, "none");
    assert.equal((await server.ok("PUT", route, { user_access: "write" })).user_access, "write");
  });
}

test("a page on another site can send If-Match and read ETag", async () => {
  const preflight = await server.api("OPTIONS", "/programs/daily", { token: null });
  assert.match(preflight.headers.get("access-control-allow-headers"), /\bif-match\b/);
  const { headers } = await server.api("GET", "/programs/daily");
  assert.match(headers.get("access-control-expose-headers"), /\betag\b/);
});

test("the own-wallet recipe: the points of `entries` add up to the balance", async () => {
  await server.ok("PUT", "/programs/wallet", daily);
  const [route, wallet] = [member("shopper", "wallet"), new Map()];
  async function send(date, action, body?) {
    await server.setClock(`${date}T12:00:00Z`);
    const { entries, summary } = await server.ok("POST", `${route}/${action}`, body);
    for (const { id, points } of entries) wallet.set(id, points);
    assert.equal(
      [...wallet.values()].reduce((sum, points) => sum + points),
      summary.points,
    );
    return entries.map((entry) => `${entry.kind} ${entry.points}`);
  }
  assert.deepEqual(await send("2025-06-11", "check-ins"), ["check_in 0", "daily 10"]);
  assert.deepEqual(await send("2025-06-11", "check-ins"), []);
  assert.deepEqual(await send("2025-06-13", "check-ins"), ["streak_broken 0", "check_in 0", "daily 10"]);
  const madeUp = await send("2025-06-13", "make-ups", { date: "2025-06-12" });
  assert.deepEqual(madeUp, ["make_up -20", "daily 10", "streak 20"]);
});
