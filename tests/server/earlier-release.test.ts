// The folder has storage format 1, as workerd 1.20261208.1 left it at a kill -9, with its logs not yet merged.
// Its users and its secrets were made for this test.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { member, serve, wholeLedger } from "../support/api.ts";
import { scratchFolder } from "../support/commands.ts";
import { startSelfHosted } from "../support/self-hosted.ts";
import { savedSecrets } from "./calls.ts";

const SIGNED_UP = "~a36cd130ae2e8359";
const RECOVERY_KEY = "fmEzNmNkMTMwYWUyZTgzNTk.5dc87e76394f500565ed00e904505598";
const BADGE = "/badges/553db4009f11ff143ce7e0d7ed489eb8b4.svg";

test("a data folder of an earlier release opens whole, and takes new check-ins", async () => {
  const storage = scratchFolder();
  execFileSync("tar", ["-xf", "tests/fixtures/data-folder-1.tar.xz", "-C", storage]);
  const server = await serve({
    storage,
    bare: true,
    vars: { API_KEY: savedSecrets(storage).API_KEY, SIGNING_KEY: undefined },
    runtime: startSelfHosted,
  });

  assert.equal((await server.ok("GET", "/programs/daily")).name, "每日签到");
  assert.deepEqual((await server.ok("GET", "/programs/gym")).rewards.daily, [1, 2]);
  const { months } = await server.ok("GET", `${member("007")}/history`);
  assert.deepEqual([months["2024-02"].mask, months["2025-06"].mask], [23, 895]);
  const lastPaid = (await wholeLedger(server, member("007"))).find((entry) => entry.kind === "daily");
  assert.equal(lastPaid.id, "012102107c5e19fe-1749549600003");
  const { days } = await server.ok("GET", "/programs/daily/stats/daily?from=2025-06-09&to=2025-06-10");
  assert.deepEqual([days[0].count, days[1].count], [2, 1]);
  assert.match(await server.ok("GET", BADGE), /<svg/);

  const { token } = await server.ok("POST", "/tokens", { recovery_key: RECOVERY_KEY });
  const { user, display_name } = await server.ok("GET", "/users/me", undefined, token);
  assert.deepEqual([user, display_name], [SIGNED_UP, "早起"]);
  assert.equal((await server.ok("POST", `${member("007")}/check-ins`)).summary.points, 250);
});
