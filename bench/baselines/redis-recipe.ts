// The recipe that Daybit replaces: Node in front of Redis bitmaps. It has no auth, no time zones and no rewards.
//   node redis-recipe.ts REDIS_PORT     then POST /USER_NUMBER
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Redis } from "ioredis";

const redis = new Redis(Number(process.argv[2]), "127.0.0.1");

async function checkIn(user: number): Promise<{ created: boolean; streak: number }> {
  const date = new Date().toISOString().slice(0, 10);
  const [month, day] = [`sign:${user}:${date.slice(0, 7)}`, Number(date.slice(8))];
  const replies = await redis
    .pipeline()
    .setbit(month, day - 1, 1)
    .setbit(`active:${date}`, user, 1)
    .call("BITFIELD", month, "GET", `u${day}`, 0)
    .exec();
  const failure = replies!.find(([error]) => error);
  if (failure) throw failure[0];
  let [[mask], streak] = [replies![2][1] as number[], 0];
  for (; mask & 1; mask >>>= 1) streak++;
  return { created: replies![0][1] === 0, streak };
}

const server = createServer(async (request, response) => {
  const reply = await checkIn(Number(request.url!.slice(1)));
  response.writeHead(reply.created ? 201 : 200, { "content-type": "application/json" });
  response.end(JSON.stringify(reply));
});
server.listen(0, "127.0.0.1", () => console.log((server.address() as AddressInfo).port));
