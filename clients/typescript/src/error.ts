import type { components } from "./schema.ts";

type Problem = components["schemas"]["Problem"];

/** A reply that is not a success. */
export class DaybitError extends Error {
  override readonly name = "DaybitError";
  readonly status: number;
  /** Stable. There is none when something other than Daybit answered, such as a proxy. */
  readonly code: Problem["code"] | undefined;
  /** The input that is wrong. */
  readonly field: string | undefined;
  /** The seconds that `Retry-After` asks for. */
  readonly retryAfter: number | undefined;
  /** The reply's JSON, if it has any. */
  readonly body: unknown;

  constructor(response: Response, body: unknown) {
    const problem: Partial<Problem> = typeof body === "object" && body !== null ? body : {};
    super(problem.detail ?? `The server answered ${response.status}.`);
    this.status = response.status;
    this.code = problem.code;
    this.field = problem.field ?? undefined;
    this.retryAfter = secondsToWait(response.headers.get("retry-after"));
    this.body = body;
  }
}

/** Daybit sends seconds, and a proxy may send a date. */
function secondsToWait(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
