// The API's operations, by their ids in docs/openapi.json, which gives each one's method and path.
import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import openapi from "../../docs/openapi.json" with { type: "json" };
import { monthsOf } from "../../scripts/demo/days.ts";
import { eventually } from "../../tests/support/server.ts";
import type { Feature } from "./feature.ts";
import type { Receiver } from "../../scripts/demo/receiver.ts";
import { BATCH_SIZE, daysAgo, RULES, type Store, TODAY, VETERAN } from "./store.ts";

interface Input {
  /** The parts of the path that differ from the defaults in `call`. */
  path?: Record<string, string>;
  query?: string;
  body?: unknown;
  token?: string;
}

/** A function makes the input of each run, and is not timed. */
type Row = Input | ((store: Store, run: number) => Input | Promise<Input>);

/** They answer from the Worker's own memory. */
const LEFT_OUT = ["read_openapi", "read_push_key"];

const OPERATIONS = new Map(
  Object.entries(openapi.paths).flatMap(([route, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => [operationId, { method, route }] as const),
  ),
);

/** A run has an id of its own, so that its write is no repeat, and a later row can end what it began. */
function call({ server }: Store, operation: string, { path, query, body, token }: Input = {}, run = 0) {
  const { method, route } = OPERATIONS.get(operation) ?? assert.fail(`There is no operation ${operation}.`);
  const parts: Record<string, string> = {
    program: "daily",
    user: VETERAN,
    name: route.startsWith("/webhooks") ? "hook" : "activity",
    id: `run-${run}`,
    date: daysAgo(1 + run),
    month: daysAgo(300).slice(0, 7),
    ...path,
  };
  const filled = route.replace(/{(\w+)}/g, (_, name) => parts[name]);
  return server.ok(method.toUpperCase(), query ? `${filled}?${query}` : filled, body, token);
}

const lastDays = (days: number): string => `from=${daysAgo(days - 1)}&to=${daysAgo(0)}`;

/** Other users in each run, from all over the crowd. */
function sample({ members }: Store, run: number, count: number) {
  return Array.from(
    { length: count },
    (_, index) => members[((run * count + index) * 7919) % members.length],
  );
}

async function afterUndoing(store: Store, date: string, input: Input): Promise<Input> {
  await call(store, "undo_day", { path: { date } });
  return input;
}

const READS: Record<string, Row> = {
  read_deployment: {},
  check_health: {},
  list_programs: {},
  read_program: {},
  list_program_pauses: {},
  list_timelines: {},
  read_timeline: {},

  read_user: {},
  read_summary: {},
  read_day: {},
  read_week: {},
  read_month: {},
  "read_month from KV": { query: "revision=0" },
  read_history: {},
  "read_history from KV": { query: "revision=0" },
  "read_days of a year": { query: lastDays(365) },
  read_ledger: {},
  "read_ledger of the oldest day": ({ scale }) => ({ query: `date=${daysAgo(365 * scale)}` }),
  list_pauses: {},
  export_user: {},
  draw_badge: async (store) => ({
    path: { file: (await call(store, "read_summary")).badge.split("/").pop() },
  }),
  read_timeline_day: {},
  "read_timeline_days, all that are kept": ({ scale }) => ({ query: lastDays(40 * scale) }),
  combine_timelines: {
    body: { date: daysAgo(1), query: { xor: [{ timeline: "activity" }, { timeline: "at-desk" }] } },
  },

  "read_summaries of 1,000": (store, run) => ({
    body: { users: sample(store, run, BATCH_SIZE).map(({ user }) => user) },
  }),
  "search_users by id": { query: "q=demo-2503" },
  "search_users by name": { query: "q=jade-o" },
  "read_leaderboard, live": { query: `by=streak&user=${VETERAN}` },
  "read_leaderboard of the month, live": { query: "by=month" },
  "read_leaderboard as a user": ({ token }) => ({ token }),
  read_dates: {},
  count_standings: {},
  "count_days of a year": { query: lastDays(365) },
  "count_active of a year": { query: lastDays(365) },
  "sum_payouts of a year": { query: lastDays(365) },
  "count_retained, 30 days": { query: lastDays(30) },
  "count_retained, 200 days of active users": { query: `${lastDays(200)}&cohort=active` },
  "count_retained, a year by week": { query: `${lastDays(365)}&unit=week` },
  "find_segment by days, 10,000 to a page": {
    body: {
      query: { and: [{ any: [daysAgo(365), daysAgo(8)] }, { not: { on: daysAgo(1) } }] },
      limit: 10_000,
    },
  },
  "find_segment by standing": { body: { query: { or: [{ at_risk: true }, { tag: "vip" }] } } },
  count_on: {},
  list_on: {},
  "read_events, 5,000 to a page": { query: "limit=5000" },
  "read_events of a rare type": { query: "types=pause.changed" },
  "read_events from now": { query: "cursor=now" },
  "back_up, the first page": {},
};

const WRITES: Record<string, Row> = {
  check_in: (store) => afterUndoing(store, daysAgo(0), {}),
  add_activity: { body: { amount: 2 } },
  undo_day: {},
  make_up: (_, run) => ({ body: { date: daysAgo(1 + run) } }),
  "repair_day, among the oldest": (store, run) => {
    const date = daysAgo(365 * store.scale - run);
    return afterUndoing(store, date, { path: { date }, body: { status: "made_up" } });
  },
  write_note: { body: { text: "A note" } },
  remove_note: {},
  adjust_points: { body: { points: 40, items: { coupon: 1 } } },
  buy_freeze: {},
  "pause, over past days": (_, run) => ({ body: { from: daysAgo(60 + 10 * run), to: daysAgo(-2) } }),
  end_pause: {},
  mark: (_, run) => ({ body: { at: `${daysAgo(1 + run)}T18:00:00Z` } }),
  hide_badge: (store) => call(store, "show_badge").then(() => ({})),
  show_badge: (store) => call(store, "hide_badge").then(() => ({})),
  "change_user, to another zone": (_, run) => ({ body: { time_zone: run % 2 ? "UTC" : "Europe/Berlin" } }),
  issue_token: {},
  revoke_tokens: {},
  sign_up: {},
  sign_in: async (store) => ({ body: { recovery_key: (await call(store, "sign_up")).recovery_key } }),
  replace_recovery_key: {},

  create_key: (_, run) => ({ body: { name: `run-${run}`, role: "read" } }),
  list_keys: {},
  read_own_key: {},
  delete_key: async (store) => ({ path: { id: (await call(store, "list_keys")).keys[0].id } }),
  read_audit: {},
  delete_user: (store, run) => ({ path: { user: sample(store, run, 1)[0].user } }),
};

const BULK_WRITES: Record<string, Row> = {
  "check_in_many of 1,000 activities": (store, run) => ({
    body: { check_ins: sample(store, run, BATCH_SIZE).map(({ user }) => ({ user, id: `run-${run}` })) },
  }),
  "import of 1,000 new users": (store, run) => ({
    body: {
      months: sample(store, run, BATCH_SIZE).flatMap(({ user, history }) =>
        monthsOf(`${user}-${run}`, history, TODAY),
      ),
    },
  }),
  "restore, the first page": async (store) => ({
    query: "overwrite=true",
    body: await call(store, "back_up"),
  }),
};

const DEFINITIONS: Record<string, Row> = {
  define_timeline: (_, run) => ({ path: { name: `run-${run}` }, body: {} }),
  change_timeline: ({ scale }, run) => ({ body: { keep_days: 40 * scale - 1 - run } }),
  delete_timeline: (_, run) => ({ path: { name: `run-${run}` }, body: { confirm: `run-${run}` } }),
  define_program: (_, run) => ({ path: { program: `run-${run}` }, body: RULES }),
  change_program: (_, run) => ({ body: { name: `Run ${run}` } }),
  "delete_program of 1,000 users": async (store, run) => {
    const path = { program: `run-${run}` };
    const check_ins = sample(store, run, BATCH_SIZE).map(({ user }) => ({ user }));
    await call(store, "check_in_many", { path, body: { check_ins } });
    return { path, body: { confirm: path.program } };
  },
  pause_program: (_, run) => ({ body: { from: daysAgo(-run), to: daysAgo(-run) } }),
  end_program_pause: {},
};

function deliveries({ url }: Receiver): Record<string, Row> {
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  return {
    subscribe: (_, run) => ({ body: { endpoint: `${url}/${run}`, keys } }),
    unsubscribe: {},
    define_webhook: (_, run) => ({ body: { url: `${url}/${run}` } }),
    list_webhooks: {},
    read_webhook: {},
    test_webhook: {},
    list_failed_events: {},
    retry_events: {},
    change_webhook_secret: {},
    delete_webhook: (store) => call(store, "define_webhook", { body: { url } }).then(() => ({})),
  };
}

/** A row's name starts with its operation's id. */
const operationOf = (name: string): string => name.split(/\W/)[0];

function featuresOf(rows: Record<string, Row>): Record<string, Feature> {
  const featureOf =
    (name: string, row: Row): Feature =>
    async (store, run) => {
      const input = typeof row === "function" ? await row(store, run) : row;
      return () => call(store, operationOf(name), input, run);
    };
  return Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, featureOf(name, row)]));
}

/** Tables by their titles, the lightest first. It fails if an operation has no row and is not left out. */
export function apiFeatures(receiver: Receiver): Record<string, Record<string, Feature>> {
  const tables = {
    "API reads": featuresOf(READS),
    "API writes": featuresOf(WRITES),
    "API pushes and webhooks": featuresOf(deliveries(receiver)),
    "API bulk writes": featuresOf(BULK_WRITES),
    "API definitions": featuresOf(DEFINITIONS),
  };
  const known = [...Object.values(tables).flatMap(Object.keys).map(operationOf), ...LEFT_OUT];
  const missing = [...OPERATIONS.keys()].filter((operation) => !known.includes(operation));
  assert.deepEqual(missing, [], "Each operation needs a row, or a place in LEFT_OUT.");
  return tables;
}

/** From a batch for a twentieth of the users until the webhook has all of its events. */
export function webhookDelivery(receiver: Receiver): Feature {
  return async (store, run) => {
    await call(store, "define_webhook", { body: { url: receiver.url, types: ["activity.added"] } });
    const check_ins = sample(store, run, 100 * store.scale).map(({ user }) => ({ user, id: `sent-${run}` }));
    const now = Date.parse((await call(store, "read_summary")).now);
    const expected = receiver.received() + check_ins.length;
    return async () => {
      const started = performance.now();
      const { results } = await call(store, "check_in_many", { body: { check_ins } });
      const notNew = results.filter(({ status }: { status: number }) => status !== 201);
      assert.deepEqual(notNew, [], "Each activity must make an event.");
      await eventually(async () => {
        // On a still clock, a delivery that failed would never be tried again.
        await store.server.setClock(new Date(now + performance.now() - started).toISOString());
        assert.ok(receiver.received() >= expected, `${expected - receiver.received()} events never came.`);
      });
    };
  };
}
