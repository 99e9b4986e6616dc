import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { scratchFolder } from "../support/commands.ts";
import { launch } from "../support/self-hosted.ts";
import { eventually } from "../support/server.ts";
import { checkIn, pointsOf, SECRETS, serveFrom } from "./calls.ts";

const env = SECRETS;
const OWN_MOUNTS = ["--map-root-user", "--mount"];
const skip =
  spawnSync("unshare", [...OWN_MOUNTS, "true"]).status !== 0 && "this user cannot mount a small disk";

/** A disk of 48 MB, which only the commands that run `through` can see. */
async function smallDisk() {
  const data = scratchFolder();
  const script = `mount -t tmpfs -o size=48m disk "$0" && echo mounted && exec cat`;
  const holder = spawn("unshare", [...OWN_MOUNTS, "sh", "-c", script, data]);
  after(() => holder.kill());
  await once(holder.stdout, "data");
  const through = ["nsenter", "--target", String(holder.pid), "--user", "--mount", "--preserve-credentials"];
  const run = (command) => spawnSync(through[0], [...through.slice(1), "sh", "-c", command, data]);
  return { data, through, run };
}

test("a second server on the same folder or port is refused, and the first goes on", async () => {
  const data = scratchFolder();
  const { url } = await serveFrom(data, { env });
  await checkIn(url, "before");
  await assert.rejects(serveFrom(data, { env }), /exit status 1: .*another server is using/);
  await assert.rejects(
    launch(["--data", scratchFolder(), "--listen", new URL(url).host]),
    /exit status 1: .*cannot listen on 127.0.0.1:\d+: Address already in use/,
  );
  assert.equal((await checkIn(url, "after")).status, 201);
  assert.equal(await pointsOf(url, "before"), 10);
});

test("a single server's folder and a node's are never taken for each other", async () => {
  const [single, node] = [scratchFolder(), scratchFolder()];
  await (await serveFrom(single, { env })).stop();
  await assert.rejects(
    serveFrom(single, { env }, ["--cluster-addr", "127.0.0.1:0"]),
    /a single server's data/,
  );
  mkdirSync(path.join(node, "cluster"));
  await assert.rejects(serveFrom(node, { env }), /needs --cluster-addr/);
});

test("a folder that cannot be written is refused", { skip }, async () => {
  const { data, through, run } = await smallDisk();
  await (await serveFrom(data, { env, through })).stop();
  run(`mount --bind -o ro "$0/store" "$0/store"`);
  await assert.rejects(serveFrom(data, { env, through }), /cannot write to .*store: Read-only/);
  run(`umount "$0/store" && mount -o remount,bind,ro "$0"`);
  await assert.rejects(serveFrom(data, { env, through }), /cannot write to .*: Read-only/);
});

test("a full disk refuses writes and a start, and loses nothing", { skip }, async () => {
  const { data, through, run } = await smallDisk();
  const fill = () => run(`cat /dev/zero >"$0/filler"`);
  const server = await serveFrom(data, { env, through });
  const users = Array.from({ length: 30 }, (_, index) => `user-${index}`);
  for (const user of users) await checkIn(server.url, user);

  fill();
  const statuses = [];
  for (const user of users) statuses.push((await checkIn(server.url, `late-${user}`)).status);
  assert.ok(statuses.includes(503) && statuses.every((status) => [201, 503].includes(status)), `${statuses}`);
  assert.match(server.printed.join("\n"), /disk is full|No space left/);
  run(`rm "$0/filler"`);
  await eventually(async () => assert.ok((await checkIn(server.url, "with-room")).ok));

  fill();
  await server.stop();
  await assert.rejects(serveFrom(data, { env, through }), /the disk of .* is full/);
  run(`rm "$0/filler"`);
  const { url } = await serveFrom(data, { env, through });
  for (const [index, user] of users.entries()) {
    assert.equal(await pointsOf(url, user), 10);
    if (statuses[index] === 201) assert.equal(await pointsOf(url, `late-${user}`), 10);
  }
});
