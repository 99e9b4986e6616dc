import { DaybitError } from "./error.ts";

export interface RetryOptions {
  /** How often a request is sent again. 4 by default. */
  retries?: number;
  /** A longer `Retry-After` is thrown, and not waited for. 60 by default. */
  maxWaitSeconds?: number;
  /** The global `fetch` by default. */
  fetch?: (request: Request) => Promise<Response>;
}

const FIRST_WAIT_SECONDS = 0.5;
/** A `POST` to these makes another secret each time. */
const MAKES_A_SECRET = /\/api\/v1\/(keys|accounts|users\/[^/]+\/recovery-key|webhooks\/[^/]+\/secret)$/;

export function sleep(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, seconds * 1000);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

function isWorthRetrying(request: Request, failure: unknown): boolean {
  if (failure instanceof DaybitError && failure.status === 429) return true;
  // After any other failure, the request may have taken effect.
  if (request.method === "POST" && MAKES_A_SECRET.test(request.url)) return false;
  if (!(failure instanceof DaybitError)) return !request.signal.aborted;
  const isFromProxy = failure.body === undefined && [502, 503, 504].includes(failure.status);
  return failure.code === "unavailable" || isFromProxy;
}

async function sendOnce(request: Request, { fetch: send = fetch }: RetryOptions): Promise<Response> {
  const response = await send(request.clone());
  if (!response.ok) throw new DaybitError(response, await response.json().catch(() => undefined));
  // Read here, so that a reply which is cut off is asked for again.
  return response.body === null ? response : new Response(await response.arrayBuffer(), response);
}

/** Gives a successful reply, or throws the last failure. */
export async function sendWithRetries(request: Request, options: RetryOptions): Promise<Response> {
  const { retries = 4, maxWaitSeconds = 60 } = options;
  for (let attempt = 0; ; attempt++) {
    try {
      return await sendOnce(request, options);
    } catch (failure) {
      const asked = failure instanceof DaybitError ? failure.retryAfter : undefined;
      const seconds = asked ?? Math.min(FIRST_WAIT_SECONDS * 2 ** attempt, maxWaitSeconds);
      if (attempt >= retries || seconds > maxWaitSeconds || !isWorthRetrying(request, failure)) throw failure;
      // Chance keeps those who failed together from coming back together.
      await sleep(seconds * (1 + Math.random() / 4), request.signal);
    }
  }
}
