import type { Daybit } from "./client.ts";
import { sleep } from "./retry.ts";
import type { components } from "./schema.ts";

type Schemas = components["schemas"];

export interface FeedOptions {
  /** A page's `next_cursor`, or `now`. Left out, the feed starts at its beginning. */
  cursor?: string;
  types?: Schemas["Event"]["type"][];
  program?: string;
  limit?: number;
  /** At the end, wait this long and ask again. Left out, the feed ends there. */
  pollSeconds?: number;
  signal?: AbortSignal;
}

/** The events, a page at a time. Store a page's `next_cursor` together with what you made of its events. */
export async function* feed(
  daybit: Daybit,
  options: FeedOptions = {},
): AsyncGenerator<Schemas["EventPage"], void> {
  const { types, program, limit, pollSeconds, signal } = options;
  for (let { cursor } = options; ;) {
    const query = { cursor, types: types?.join(","), program, limit };
    const page = await daybit.get("/events", { params: { query }, signal });
    yield page;
    cursor = page.next_cursor;
    if (page.has_more) continue;
    if (pollSeconds === undefined) return;
    await sleep(pollSeconds, signal);
  }
}
