// Random operations of every kind, before a backup and between its pages. It must then restore, and give each user as
// they were at one of those moments.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { addDays, importRows, member, seededRandom, serve, sum, times } from "../support/api.ts";
import type { Server } from "../support/server.ts";
import { scratchFile, succeeds } from "./command.ts";
import { startProxy } from "./proxy.ts";

const USERS = times(8, (index) => `user-${index}`);
const ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin"];
const SEEDS = Math.ceil(Number(process.env.FUZZ_ROUNDS ?? 1) / 300);

class Traffic {
  now = Date.parse("2025-06-01T12:00:00Z");
  programs = ["daily"];
  timelines = ["activity"];
  readonly server: Server;
  readonly random: (bound: number) => number;

  constructor(server: Server, seed: number) {
    [this.server, this.random] = [server, seededRandom(seed)];
  }

  pick = <T>(choices: T[]): T => choices[this.random(choices.length)];

  async wait(hours: number): Promise<void> {
    this.now += hours * 3_600_000;
    await this.server.setClock(new Date(this.now).toISOString());
  }

  /** A new program and a new timeline, which everyone uses at once. */
  async define(users: string[]): Promise<void> {
    const name = `new-${this.programs.length}`;
    const rules = { ...(await this.server.ok("GET", "/programs/daily")), time_zone: this.pick(ZONES) };
    await this.server.ok("PUT", `/programs/${name}`, {
      ...rules,
      user_access: this.pick(["write", "read", "none"]),
    });
    await this.server.ok("PUT", `/timelines/${name}`, {
      slot_minutes: this.pick([1, 30]),
      keep_days: 3 + this.random(30),
    });
    for (const names of [this.programs, this.timelines]) names.push(name);
    for (const user of users) {
      await this.server.ok("POST", `${member(user, name)}/check-ins`);
      await this.server.ok("POST", `/timelines/${name}/users/${user}/marks`);
    }
  }

  async act(): Promise<void> {
    const { pick, random } = this;
    const [user, program] = [pick(USERS), pick(this.programs)];
    const [route, marks] = [member(user, program), `/timelines/${pick(this.timelines)}/users/${user}/marks`];
    const date = addDays(new Date(this.now).toISOString().slice(0, 10), -random(6));
    const ago = (hours) => new Date(this.now - hours * 3_600_000).toISOString();
    const [method, path, body] = pick<[string, string, unknown?]>([
      ...times(5, (): [string, string] => ["POST", `${route}/check-ins`]),
      ["POST", `${route}/make-ups`, { date }],
      ["PUT", `${route}/days/${date}`, { status: pick(["made_up", "excused"]) }],
      ["DELETE", `${route}/days/${date}`],
      ["PUT", `${route}/freezes/${random(99)}`],
      ["PUT", `${route}/ledger/${random(99)}`, { points: random(300) - 50 }],
      [pick(["PUT", "PUT", "DELETE"]), `${route}/badge`],
      ["POST", `/programs/${program}/imports`, { months: importRows(user, [addDays(date, -random(90))]) }],
      ["POST", marks, { at: ago(random(72)) }],
      ["POST", marks, { from: ago(30 + random(30)), to: ago(random(30)), on: random(3) > 0 }],
      ["PATCH", `/users/${user}`, { time_zone: pick([...ZONES, null]) }],
      [
        "PATCH",
        `/users/${user}`,
        { day_starts_at: pick(["00:00", "04:30"]), display_name: pick([user, null]) },
      ],
      ["PATCH", `/programs/${program}`, { rewards: { daily: [1 + random(9)] } }],
      pick([
        ["DELETE", `/users/${user}/tokens`],
        ["POST", `/users/${user}/recovery-key`],
        ["DELETE", `/users/${user}`],
      ]),
    ]);
    const { status } = await this.server.api(method, path, { body });
    assert.ok(status < 300 || status === 409, `${method} ${path}: ${status}`);
  }

  /** Gives a user more than a page of old notes, so that a page ends inside their record. */
  async enlarge(user: string): Promise<void> {
    await this.server.ok("POST", `${member(user)}/check-ins`);
    const record = await this.server.ok("GET", `/users/${user}/export`);
    const { ledger } = record.programs.find((it) => it.program === "daily");
    const note = { ...ledger[0], kind: "grant", points: 0, note: "📝".repeat(500) };
    ledger.push(...times(700, (index) => ({ ...note, id: note.id.replace(/\d+$/, `${700 - index}`) })));
    await this.server.ok("POST", "/restore?overwrite=true", { format: 2, users: [record] });
  }
}

async function exported(server: Server): Promise<any[]> {
  const records = await Promise.all(USERS.map((user) => server.ok("GET", `/users/${user}/export`)));
  return records.map(({ account, programs, timelines }) => ({ stated: { account, programs }, timelines }));
}

/** A program that was joined after the account was saved, on another clock, is restored with a change of clock. */
function isMovedToOwnClock({ program, state, ledger }, account, moments): boolean {
  const wasNotJoined = ({ stated }) =>
    isDeepStrictEqual(stated.account, account) && stated.programs.every((it) => it.program !== program);
  const isOnOwnClock = state.clock.day_starts_at === account.settings.day_starts_at;
  return moments.some(wasNotJoined) && ledger[0]?.kind === "zone_change" && isOnOwnClock;
}

function earnings({ program, state, ledger }, newestLeftOut: number): object {
  const { months, points, freezes, items } = state;
  return { program, months, points, freezes, items, ledger: ledger.slice(newestLeftOut) };
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`seed ${seed}: a backup of a deployment that keeps changing restores`, async (t) => {
    const [source, byCommand, byRoute] = await Promise.all(times(3, () => serve()));
    const traffic = new Traffic(source, seed);
    await traffic.wait(0);
    await traffic.define(USERS.slice(0, 3));
    for (let step = 0; step < 120; step++) {
      if (step % 6 === 0) await traffic.wait(traffic.random(30));
      await traffic.act();
    }
    for (const user of USERS.slice(0, 3)) await traffic.enlarge(user);

    const moments = [await exported(source)];
    let deleted;
    const proxy = await startProxy(t, source, /cursor/, async (index, url) => {
      // The first of the large users is deleted just when half of them is saved.
      deleted ??= /"user":"(user-\d)"/.exec(
        atob(url.split("=")[1].replaceAll("%2D", "+").replaceAll("%5F", "/")),
      )?.[1];
      if (index === 0) await source.ok("DELETE", `/users/${deleted}`);
      for (let step = 0; step < 15; step++) await traffic.act();
      if (index < 2) await traffic.define(USERS.filter((user) => user !== deleted));
      moments.push(await exported(source));
      return undefined;
    });
    const file = scratchFile("backup.jsonl");
    await succeeds(proxy, "backup", file);
    const pages = readFileSync(file, "utf8")
      .trimEnd()
      .split("\n")
      .slice(1, -1)
      .map((line) => JSON.parse(line));
    assert.ok(pages.length > 2 && pages[1].withdrawn.user === deleted);

    for (const target of [byCommand, byRoute]) await target.setClock(new Date(traffic.now).toISOString());
    await succeeds(byCommand, "restore", file);
    for (const query of ["dry_run=true", "overwrite=true"])
      for (const page of pages) await byRoute.ok("POST", `/restore?${query}`, page);

    const restored = await exported(byCommand);
    assert.ok(isDeepStrictEqual(await exported(byRoute), restored), "the command and the route differ");
    for (const [index, { stated, timelines }] of restored.entries()) {
      const held = moments.map((moment) => moment[index]);
      const isWithdrawn = !stated.account && pages.some((page) => page.withdrawn?.user === USERS[index]);
      // A program that they join while their ledger is being read comes along, as it is then.
      const wasSo = (part, of) => held.some((then) => of(then).some((it) => isDeepStrictEqual(it, part)));
      const holdsAll = (then) =>
        then.stated.programs.every((it) => stated.programs.some((now) => isDeepStrictEqual(now, it)));
      assert.ok(
        isWithdrawn ||
          held.some((then) => isDeepStrictEqual(then.stated.account, stated.account) && holdsAll(then)),
        USERS[index],
      );
      for (const part of timelines)
        assert.ok(
          wasSo(part, (then) => then.timelines),
          `${USERS[index]} ${part.timeline}`,
        );
      for (const part of stated.programs) {
        assert.ok(
          wasSo(part, (then) => then.stated.programs) ||
            (isMovedToOwnClock(part, stated.account, held) &&
              wasSo(earnings(part, 1), (then) => then.stated.programs.map((it) => earnings(it, 0)))),
          `${USERS[index]} ${part.program}`,
        );
        assert.equal(sum(part.ledger.map((entry) => entry.points)), part.state.points);
      }
    }
  });
}
