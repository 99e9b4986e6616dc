// Check-ins a second, one to a request and in batches, beside the Redis recipe that Daybit replaces.
import type { Server } from "../tests/support/server.ts";
import type { Workerd } from "../tests/support/workerd.ts";
import { checkIn, rate, send, untilQuiet, updateBitmaps } from "./load.ts";
import { startRecipe } from "./redis.ts";
import { medians, report, RUNS } from "./report.ts";
import { seedReturningUsers, sideBySide } from "./throughput.ts";

const [BATCH, BATCHES, AT_ONCE] = [1000, 20, 4];
const [BATCHED, SINGLE] = [BATCH * BATCHES, 3000];
const PER_RUN = BATCHED + SINGLE;

/** Gives the seconds that it took. The replies are checked afterwards, so that parsing them is not timed. */
async function sendBatches(server: Pick<Server, "url" | "apiKey">, firstUser: number): Promise<number> {
  const bodies = Array.from({ length: BATCHES }, (_, batch) => {
    const user = (_: unknown, index: number) => ({ user: `u${firstUser + batch * BATCH + index}` });
    return JSON.stringify({ check_ins: Array.from({ length: BATCH }, user) });
  });
  const [url, headers] = [
    `${server.url}/api/v1/programs/daily/check-ins`,
    { authorization: `Bearer ${server.apiKey}` },
  ];
  const [replies, started] = [[] as string[], performance.now()];
  const connection = async () => {
    for (let body; (body = bodies.pop());)
      replies.push(await (await fetch(url, { method: "POST", headers, body })).text());
  };
  await Promise.all(Array.from({ length: AT_ONCE }, connection));
  const seconds = (performance.now() - started) / 1000;
  for (const reply of replies) {
    const created = JSON.parse(reply).results?.filter(({ status }: { status: number }) => status === 201);
    if (created?.length !== BATCH) throw new Error(`A batch failed: ${reply.slice(0, 500)}`);
  }
  return seconds;
}

export async function run(users: "new" | "returning"): Promise<void> {
  const recipe = await startRecipe();
  const measure = async (floor: Workerd, server: Server): Promise<void> => {
    const withBackground = async (seconds: number) =>
      seconds + (await untilQuiet(server.pid, () => updateBitmaps(server)));
    const [theirs, least, single, batched] = await medians([
      (run) =>
        rate(recipe.url, BATCHED, (index) => ({
          method: "POST",
          path: `/${run * BATCHED + index}`,
          expect: { status: 201 },
        })),
      async (run) => BATCHED / (await sendBatches({ url: floor.url, apiKey: "none" }, run * BATCHED)),
      async (run) => {
        const call = (index: number) => checkIn(server, `u${run * PER_RUN + index}`);
        return SINGLE / (await withBackground(await send(server.url, SINGLE, call)));
      },
      async (run) => BATCHED / (await withBackground(await sendBatches(server, run * PER_RUN + SINGLE))),
    ]);
    const beside = (ours: number) => `${ours.toFixed(0)}/s (${(ours / theirs).toFixed(2)} of the recipe)`;
    report("The Redis recipe: two bits and a streak, synced to disk", `${theirs.toFixed(0)}/s`);
    report("The batch floor: one upsert for each user, and nothing else", beside(least));
    report(`Daybit, ${users} users, one to a request`, beside(single));
    report(`Daybit, ${users} users, in batches of ${BATCH}`, beside(batched), "1.0 or more");
  };
  try {
    const seed = (server: Server) => seedReturningUsers(server, (RUNS + 1) * PER_RUN);
    await sideBySide("on-demand", measure, users === "returning" ? seed : undefined);
  } finally {
    await recipe.stop();
  }
}
