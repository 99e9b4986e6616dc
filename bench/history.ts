// Whether a long history slows a check-in.
import { startServer } from "../tests/support/server.ts";
import { checkIn, rate } from "./load.ts";
import { medians, report } from "./report.ts";
import { importRows, monthBeforeNow, scatteredDays } from "./seed.ts";

// Enough users that a run far outlasts the publisher's delay, and so includes publishing.
const [USERS, MONTHS] = [3000, 120];

export async function run(): Promise<void> {
  const server = await startServer({ bare: true });
  try {
    await importRows(server, 0, USERS * MONTHS, (index) => ({
      user: `veteran-${Math.floor(index / MONTHS)}`,
      month: monthBeforeNow(index, MONTHS),
      mask: scatteredDays(index, 28) | scatteredDays(index + 1, 28),
    }));
    // Undoing today lets the same veterans check in again, and is far quicker than importing more of them.
    const undoToday = async (): Promise<void> => {
      const { today } = await server.ok("GET", "/programs/daily/users/veteran-0");
      await rate(server.url, USERS, (user) => ({
        method: "DELETE",
        path: `/api/v1/programs/daily/users/veteran-${user}/days/${today}`,
        token: server.apiKey,
        expect: { status: 200 },
      }));
    };
    const timeCheckIns = async (name: (index: number) => string): Promise<number> => {
      await server.published();
      return 1000 / (await rate(server.url, USERS, (index) => checkIn(server, name(index))));
    };
    const [newcomer, veteran] = await medians([
      (run) => timeCheckIns((index) => `newcomer-${run}-${index}`),
      () => undoToday().then(() => timeCheckIns((index) => `veteran-${index}`)),
    ]);
    const figure = `${(veteran / newcomer).toFixed(2)} (${veteran.toFixed(2)} ms against ${newcomer.toFixed(2)} ms)`;
    report("A check-in with 10 years of history, against a new user's", figure, "1.3 at most");
  } finally {
    await server.stop();
  }
}
