// A deployment with some of everything that a backup must hold, and all that can be asked of it.
import type { Server } from "../support/server.ts";

export const NOW = "2025-06-10T10:00:00Z";

export interface SignIns {
  /** Of the user who signed up. */
  user: string;
  token: string;
  recoveryKey: string;
  revokedToken: string;
}

/** Leaves the clock at `NOW`. */
export async function fill(server: Server): Promise<SignIns> {
  await server.setClock("2025-06-01T10:00:00Z");
  const rules = await server.ok("GET", "/programs/daily");
  await server.ok("PUT", "/programs/daily", { ...rules, name: "每日签到" });
  await server.ok("PUT", "/programs/gym", { week_starts_on: "sunday", rewards: { daily: [1, 2] } });
  await server.ok("PUT", "/timelines/door", { slot_minutes: 30, keep_days: 30 });

  const account = await server.ok("POST", "/accounts", { time_zone: "Asia/Shanghai" });
  await server.ok("PATCH", `/users/${account.user}`, { display_name: "早起", day_starts_at: "03:00" });
  const revokedToken = await server.tokenFor("007");
  await server.ok("DELETE", "/users/007/tokens");
  const months = [{ user: "007", month: "2024-02", mask: 23, made_up_mask: 4, excused_mask: 8 }];
  await server.ok("POST", "/programs/daily/imports", { months });

  // On the 8th, 007 uses the freeze that seven days earned.
  for (const day of [1, 2, 3, 4, 5, 6, 7, 9]) {
    await server.setClock(`2025-06-0${day}T10:00:00Z`);
    await server.ok("POST", "/programs/daily/users/007/check-ins");
    if (day % 2) await server.ok("POST", `/programs/daily/users/${account.user}/check-ins`);
    if (day < 4) await server.ok("POST", "/programs/gym/users/007/check-ins");
  }
  await server.setClock(NOW);
  await server.ok("POST", `/programs/daily/users/${account.user}/make-ups`, { date: "2025-06-08" });
  await server.ok("DELETE", "/programs/gym/users/007/days/2025-06-02");
  await server.ok("PUT", "/programs/daily/users/007/ledger/gift", { points: 200, note: "two\nlines" });
  await server.ok("PUT", "/programs/daily/users/007/freezes/order-1");
  await server.ok("PUT", "/programs/daily/users/007/badge");
  await server.ok("POST", "/timelines/door/users/007/marks", {
    from: "2025-06-10T08:00:00Z",
    to: "2025-06-10T09:00:00Z",
  });
  await server.ok("POST", "/timelines/activity/users/007/marks", {});
  return { user: account.user, token: account.token, recoveryKey: account.recovery_key, revokedToken };
}

function questions(users: string[]): [route: string, body?: unknown][] {
  const range = "from=2025-05-25&to=2025-06-10";
  const ofMember = ["", "/days/2025-06-08", "/weeks/2025-06-08", "/months/2025-06", "/history", "/ledger"];
  const ofProgram = (program: string) => [
    program,
    ...["daily", "active", "retention", "paid", "now"].map(
      (statistic) => `${program}/stats/${statistic}?${range}`,
    ),
    ...["streak", "total", "points"].map((by) => `${program}/leaderboard?by=${by}`),
    ...users.flatMap((user) => ofMember.map((route) => `${program}/users/${user}${route}`)),
  ];
  const ofTimeline = (timeline: string) => [
    timeline,
    `${timeline}/count`,
    ...users.flatMap((user) =>
      ["days", "days/2025-06-10"].map((route) => `${timeline}/users/${user}/${route}`),
    ),
  ];
  const reads = [
    ...["/programs", "/timelines"],
    ...["/programs/daily", "/programs/gym"].flatMap(ofProgram),
    ...["/timelines/activity", "/timelines/door"].flatMap(ofTimeline),
    ...users.flatMap((user) => [`/users/${user}`, `/users/${user}/export`]),
  ];
  const either = { or: [{ timeline: "door" }, { timeline: "activity" }] };
  return [
    ...reads.map((route): [string] => [route]),
    ["/programs/daily/segments", { query: { on: "2025-06-09" } }],
    ["/users/007/timeline-queries", { date: "2025-06-10", query: either }],
  ];
}

/** By route. A restore raises the revisions, so they are left out. */
export async function answers(server: Server, users: string[]): Promise<Record<string, unknown>> {
  const replies: Record<string, unknown> = {};
  for (const [route, body] of questions(users)) {
    replies[route] = {
      ...(await server.ok(body ? "POST" : "GET", route, body)),
      revision: undefined,
      history_revision: undefined,
    };
  }
  return replies;
}
