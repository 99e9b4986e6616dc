import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server.ts";
import { fails, scratchFile, succeeds } from "./command.ts";
import { startProxy } from "./proxy.ts";

const server = await startServer({ clock: "2025-06-01T09:00:00Z" });
after(() => server.stop());
await server.ok("PUT", "/programs/shop", { items: { card: { label: "补签卡" } }, rewards: { daily: [10] } });

function balances(rows: string, ...options: string[]): string[] {
  return ["import", "balances", scratchFile("wallets.csv", rows), "--program", "shop", ...options];
}

async function held(user: string): Promise<unknown[]> {
  const { points, freezes, items } = await server.ok("GET", `/programs/shop/users/${user}`);
  return [points, freezes, items.card ?? 0];
}

test("a balance is added to what Daybit has paid, once however often it is sent", async (t) => {
  await server.ok("POST", "/programs/shop/users/007/check-ins");
  const proxy = await startProxy(t, server, /imports/, (index) => (index === 0 ? "lose-reply" : undefined));
  await succeeds(proxy, ...balances("user,points,freezes,card\n007,120,1,2\n7,5,0,0", "--item", "card"));
  assert.deepEqual(
    [await held("007"), await held("7")],
    [
      [130, 1, 2],
      [5, 0, 0],
    ],
  );

  const again = await succeeds(server, ...balances("user,points\n007,999\nlate,3"));
  assert.match(again, /Balances: 1 added, 1 already present/);
  assert.deepEqual(
    [await held("007"), await held("late")],
    [
      [130, 1, 2],
      [3, 0, 0],
    ],
  );
});

test("an item that would be lost, or that the program lacks, stops it before it writes", async () => {
  const rows = "user,points,补签卡\nfirst,5,0\nsecond,5,1";
  assert.match(await fails(server, ...balances(rows)), /--item 'card=补签卡'/);
  assert.match(await fails(server, ...balances(rows, "--item", "coupon=补签卡")), /no item "coupon"/);
  assert.deepEqual(await held("first"), [0, 0, 0]);
});

test("more users than one request holds all arrive", async () => {
  const rows = Array.from({ length: 5001 }, (_, user) => `many-${user},${user + 1}`);
  assert.match(
    await succeeds(server, ...balances(`user,points\n${rows.join("\n")}`)),
    /5001 added, 0 already/,
  );
  assert.deepEqual(await held("many-5000"), [5001, 0, 0]);
});
