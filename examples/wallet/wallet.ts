// Keeps a wallet of your own in step with Daybit, by following the feed. docs/events.md says how to run it.
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";

const { DAYBIT_URL = "http://127.0.0.1:8787", DAYBIT_API_KEY, WALLET = "wallet.db" } = process.env;
const { PROGRAM = "daily", POLL_MS = "10000" } = process.env;
if (!DAYBIT_API_KEY) {
  console.error("Set DAYBIT_API_KEY. Under `make dev`, it is API_KEY in .dev.vars.");
  process.exit(1);
}

interface Page {
  events: { type: string; data: { user: string; entries: { points: number }[] } }[];
  next_cursor: string;
  has_more: boolean;
}

const db = new DatabaseSync(WALLET);
db.exec(`
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS wallets (user TEXT PRIMARY KEY, points INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS feed (id INTEGER PRIMARY KEY, cursor TEXT NOT NULL);
`);
const credit = db.prepare(
  "INSERT INTO wallets VALUES (?, ?) ON CONFLICT DO UPDATE SET points = points + excluded.points",
);
const close = db.prepare("DELETE FROM wallets WHERE user = ?");

function savedCursor(): string | undefined {
  return db.prepare("SELECT cursor FROM feed").get()?.cursor as string | undefined;
}

/** `null` if it is worth asking again. */
async function readPage(cursor: string | undefined): Promise<Page | null> {
  const query = new URLSearchParams({ program: PROGRAM, limit: "1000", ...(cursor && { cursor }) });
  const reply = await fetch(`${DAYBIT_URL.replace(/\/$/, "")}/api/v1/events?${query}`, {
    headers: { authorization: `Bearer ${DAYBIT_API_KEY}` },
    signal: AbortSignal.timeout(30_000),
  }).catch(() => null);
  if (reply === null || reply.status >= 500) return null;
  if (!reply.ok) throw new Error(`Daybit answered ${reply.status}: ${await reply.text()}`);
  return (reply.json() as Promise<Page>).catch(() => null);
}

/** The points and the cursor are stored together, so a crash at any moment neither loses an entry nor adds it twice. */
function apply(page: Page, cursor: string | undefined): void {
  db.exec("BEGIN IMMEDIATE");
  // A second copy of this program may have applied the page meanwhile.
  if (savedCursor() === cursor) {
    for (const { type, data } of page.events) {
      if (type === "user.deleted") close.run(data.user);
      for (const entry of data.entries) credit.run(data.user, entry.points);
    }
    db.prepare("INSERT OR REPLACE INTO feed VALUES (1, ?)").run(page.next_cursor);
  }
  db.exec("COMMIT");
}

for (;;) {
  const cursor = savedCursor();
  const page = await readPage(cursor);
  if (page) apply(page, cursor);
  if (page?.events.length) console.log(`Applied ${page.events.length} events.`);
  if (!page?.has_more) await sleep(Number(POLL_MS));
}
