// Among 1,000,000 users: 200,000 reminders in one minute, the feed, and a pause for everyone.
import { setTimeout as sleep } from "node:timers/promises";
import { type Server, startServer } from "../tests/support/server.ts";
import { checkIn, rate, untilQuiet } from "./load.ts";
import { median, report } from "./report.ts";
import { importRows, TODAY } from "./seed.ts";

const [USERS, REMINDED, CHECK_INS] = [1_000_000, 200_000, 3000];
const DUE = `${TODAY}T20:00:00Z`;

/** Reads to the end of the feed, and gives the number of events and the next cursor. */
async function follow(server: Server, query: string, cursor?: string): Promise<[number, string]> {
  for (let count = 0; ;) {
    const page = await server.ok("GET", `/events?limit=5000${query}${cursor ? `&cursor=${cursor}` : ""}`);
    [count, cursor] = [count + page.events.length, page.next_cursor];
    if (!page.has_more) return [count, page.next_cursor];
  }
}

/** Every fifth user came yesterday, and the others have lapsed. Those check in, so none takes a reminder away. */
async function seed(server: Server): Promise<() => Promise<number>> {
  console.log("  importing 1,000,000 users (a few minutes)");
  await server.ok("PATCH", "/programs/daily", { reminders: { at: "20:00" } });
  const row = (index: number) => ({ user: `u${index}`, month: "2025-06", mask: index % 5 ? 7 : 7 << 27 });
  await importRows(server, 0, USERS, row);
  let run = 0;
  const lapsed = (index: number): string => `u${((run * CHECK_INS + index) * 7919 * 5 + 1) % USERS}`;
  return () => rate(server.url, CHECK_INS, (index) => checkIn(server, lapsed(index))).finally(() => run++);
}

export async function run(): Promise<void> {
  const server = await startServer({ clock: `${TODAY}T19:00:00Z`, vars: { KV_PUBLISH: "on-demand" } });
  try {
    const checkIns = await seed(server);
    await untilQuiet(server.pid, checkIns);
    const usual = median([await checkIns(), await checkIns(), await checkIns()]);
    const start = (await server.ok("GET", "/events?cursor=now")).next_cursor;

    await server.setClock(DUE);
    const due = performance.now();
    let [reminders, cursor] = await follow(server, "&types=reminder.due", start);
    const meanwhile = median([await checkIns(), await checkIns(), await checkIns()]);
    while (reminders < REMINDED && performance.now() - due < 600_000) {
      await sleep(5000);
      const [more, next] = await follow(server, "&types=reminder.due", cursor);
      [reminders, cursor] = [reminders + more, next];
    }
    const seconds = (performance.now() - due) / 1000;
    report(
      `${reminders} reminders that are due at once are in the feed after`,
      `${seconds.toFixed(0)} s`,
      "300 s at most",
    );
    const ratio = `${(meanwhile / usual).toFixed(2)} (${meanwhile.toFixed(0)}/s against ${usual.toFixed(0)}/s)`;
    report("Check-ins a second meanwhile, against before", ratio, "0.5 or more");

    const reading = performance.now();
    const [events] = await follow(server, "", start);
    report(
      "Events a second from the feed",
      (events / ((performance.now() - reading) / 1000)).toFixed(0),
      "20,000 or more",
    );

    const pausing = performance.now();
    await server.ok("PUT", "/programs/daily/pauses/holiday", { from: TODAY, to: "2025-07-05" });
    report("A pause for everyone is answered after", `${(performance.now() - pausing).toFixed(0)} ms`);
    await server.ok("GET", "/programs/daily/leaderboard");
    report("The leaderboard has followed after", `${((performance.now() - pausing) / 1000).toFixed(0)} s`);
  } finally {
    await server.stop();
  }
}
