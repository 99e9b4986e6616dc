import createClient, {
  type Client,
  type ClientPathsWithMethod,
  type MaybeOptionalInit,
  type MethodResponse,
} from "openapi-fetch";
import { type RetryOptions, sendWithRetries } from "./retry.ts";
import type { paths } from "./schema.ts";

export interface Options extends RetryOptions {
  /** The deployment's address, such as `https://daybit.example.com`. */
  url: string;
  /** A key, or a user's token. */
  token?: string;
}

type Method = "get" | "post" | "put" | "patch" | "delete";
type Route<M extends Method> = ClientPathsWithMethod<Client<paths>, M>;
type Init<M extends Method, Path extends Route<M>> = MaybeOptionalInit<paths[Path], M>;
type Reply<M extends Method, Path extends Route<M>> = MethodResponse<Client<paths>, M, Path>;

/** Gives the reply's body, or throws a `DaybitError`. */
type Call<M extends Method> = <Path extends Route<M>>(
  path: Path,
  ...init: undefined extends Init<M, Path> ? [Init<M, Path>?] : [Init<M, Path>]
) => Promise<[Reply<M, Path>] extends [never] ? void : Reply<M, Path>>;

export type Daybit = { [M in Method]: Call<M> } & {
  /** The client of openapi-fetch, for a reply's status and headers. It retries and throws in the same way. */
  raw: Client<paths>;
};

export function createDaybit({ url, token, ...retrying }: Options): Daybit {
  const raw = createClient<paths>({
    baseUrl: `${url.replace(/\/+$/, "")}/api/v1`,
    headers: token === undefined ? {} : { authorization: `Bearer ${token}` },
    fetch: (request) => sendWithRetries(request, retrying),
  });
  raw.use({ onRequest: ({ params }) => Object.entries(params.path ?? {}).forEach(checkSegment) });
  const request = raw.request as (...given: unknown[]) => Promise<{ data: unknown }>;
  const call = <M extends Method>(method: M) =>
    (async (path: string, init?: unknown) => (await request(method, path, init)).data) as Call<M>;
  return {
    get: call("get"),
    post: call("post"),
    put: call("put"),
    patch: call("patch"),
    delete: call("delete"),
    raw,
  };
}

/** A URL drops these from its path, and the request would reach another route. */
function checkSegment([name, value]: [string, unknown]): void {
  if (["", ".", ".."].includes(String(value ?? "")))
    throw new TypeError(`\`${name}\` must not be empty, . or ..`);
}
