// Items, boosts and opening balances, through their routes. The rules are tested in crates/core.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, backupPages, checkInOn, member, serve, times } from "../support/api.ts";

const server = await serve({ clock: "2025-09-01T12:00:00Z" });
const [ann, token] = [member("ann", "shop"), await server.tokenFor("ann")];
const SHOP = {
  items: { "coupon-5": { label: "¥5 coupon" }, card: { label: "补签卡" } },
  rewards: { daily: [5, 5, { points: 5, items: { "coupon-5": 1 } }] },
  make_ups: { within_days: 7, per_month: 3, cost: { items: { card: 1 } } },
  freezes: { max_held: 2 },
  boosts: [{ percent: 150, tag: "vip" }],
};

test("a prize is points or an object, and what is wrong with one is named", async () => {
  const stored = await server.ok("PUT", "/programs/shop", SHOP);
  assert.deepEqual(
    [stored.rewards.daily, stored.make_ups.cost],
    [SHOP.rewards.daily, { points: 0, items: { card: 1 } }],
  );
  for (const [patch, field] of [
    [{ items: { card: null } }, "make_ups.cost.items"],
    [{ items: { "A b": { label: "x" } } }, "items"],
    [{ rewards: { daily: [{ items: { card: 0 } }] } }, "rewards.daily[0].items.card"],
    [{ rewards: { daily: [{ point: 5 }] } }, "rewards.daily[0].point"],
    [{ rewards: { total: { 9: "5" } } }, "rewards.total.9"],
    [{ boosts: [{ percent: 0 }] }, "boosts[0].percent"],
  ]) {
    assertProblem(await server.api("PATCH", "/programs/shop", { body: patch }), 422, "invalid_input", field);
  }
});

test("the backend sets tags, a user cannot, and the entry shows the boost", async () => {
  assertProblem(await server.api("PATCH", "/users/me", { token, body: { tags: ["vip"] } }), 403, "forbidden");
  assertProblem(
    await server.api("PATCH", "/users/ann", { body: { tags: ["vip "] } }),
    422,
    "invalid_input",
    "tags[0]",
  );
  assert.deepEqual((await server.ok("PATCH", "/users/ann", { tags: ["vip", "vip"] })).tags, ["vip"]);
  const { rewards, summary } = await checkInOn(server, ann, ["2025-09-01", "2025-09-03"]);
  assert.deepEqual(
    [rewards[0].points, rewards[0].base, rewards[0].boosts, rewards[0].cycle_day],
    [7, 5, SHOP.boosts, 1],
  );
  assert.deepEqual([summary.boosts, summary.items, summary.cycle_day], [SHOP.boosts, {}, 1]);
});

test("a grant gives items and freezes once, and a card makes up a day once", async () => {
  const makeUp = () => server.api("POST", `${ann}/make-ups`, { token, body: { date: "2025-09-02" } });
  const adjust = (id, body) => server.api("PUT", `${ann}/ledger/${id}`, { body });
  assertProblem(await makeUp(), 409, "not_enough_items");
  const gift = { items: { card: 1 }, freezes: 1 };
  for (const { body } of await Promise.all(times(4, () => adjust("gift", gift)))) {
    assert.deepEqual([body.items, body.freezes, body.points], [{ card: 1 }, 1, 14]);
  }
  assertProblem(await adjust("gift", { ...gift, freezes: 2 }), 409, "id_reused");
  assertProblem(await adjust("typo", { items: { crad: 1 } }), 422, "invalid_input", "items");
  assertProblem(await adjust("both", { points: 5, freezes: -2 }), 409, "not_enough_freezes");
  await Promise.all(times(4, makeUp));
  assert.deepEqual((await server.ok("GET", ann)).items, { "coupon-5": 1 });
  assert.deepEqual((await adjust("order", { items: { "coupon-5": -1 } })).body.items, {});
  assertProblem(await adjust("order-2", { items: { "coupon-5": -1 } }), 409, "not_enough_items");
});

test("only the backend can mark a day without paying", async () => {
  await server.setClock("2025-09-04T12:00:00Z");
  assertProblem(
    await server.api("POST", `${ann}/check-ins`, { token, body: { pay: false } }),
    403,
    "forbidden",
  );
  for (const body of [{ pay: false }, {}])
    assert.deepEqual((await server.ok("POST", `${ann}/check-ins`, body)).rewards, []);
});

test("an opening balance is added once, also after a restore", async () => {
  const balances = [{ user: "ann", points: 100, freezes: 3, items: { card: 2 } }];
  const counts = async (at) => {
    const reply = await at.ok("POST", "/programs/shop/imports", { balances });
    return [reply.balances_added, reply.balances_present];
  };
  assert.deepEqual(
    [await counts(server), await counts(server)],
    [
      [1, 0],
      [0, 1],
    ],
  );
  const copy = await serve({ clock: "2025-09-04T12:00:00Z" });
  for (const page of await backupPages(server)) await copy.ok("POST", "/restore?overwrite=true", page);
  assert.deepEqual(await counts(copy), [0, 1]);
  const { points, freezes, items, boosts } = await copy.ok("GET", ann);
  assert.deepEqual([points, freezes, items, boosts.length], [121, 4, { card: 2 }, 1]);
  const twice = { balances: [...balances, ...balances] };
  assertProblem(
    await server.api("POST", "/programs/shop/imports", { body: twice }),
    422,
    "invalid_input",
    "balances[1].user",
  );
});
