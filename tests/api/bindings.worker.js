// The built Worker, with bindings that record their location hints, or are of the wrong kind.
import worker, * as built from "../../build/worker/index.js";

const hints = new Set();

function watch(env) {
  const watched = { ...env };
  for (const binding of ["SHARDS", "CATALOG", "LEADERBOARDS"]) {
    const getByName = (name, options) => {
      hints.add(`${binding} ${options?.locationHint}`);
      return env[binding].getByName(name, options);
    };
    watched[binding] = { constructor: env[binding].constructor, getByName };
  }
  for (const binding of env.BREAK?.split(" ") ?? []) watched[binding] = {};
  return watched;
}

const watching = (Built) =>
  function (state, env) {
    return new Built(state, watch(env));
  };

export const [Shard, Catalog, Leaderboard] = [built.Shard, built.Catalog, built.Leaderboard].map(watching);

export default {
  fetch: (request, env, context) =>
    request.url.endsWith("/hints") ? Response.json([...hints]) : worker.fetch(request, watch(env), context),
};
