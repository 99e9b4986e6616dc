// Prints wrangler.toml as plain workerd takes it: JSON, with none of the fields that only Cloudflare knows.
import { readConfig } from "./wrangler.ts";

const config = readConfig();
const forWorkerd = {
  // Stored objects are found by this name, so it must not follow a rename in wrangler.toml.
  name: "daybit",
  main: "worker/index.js",
  no_bundle: true,
  compatibility_date: config.compatibility_date,
  compatibility_flags: config.compatibility_flags,
  assets: { ...config.assets, directory: "site" },
  // KV is on the same disk here, so publishing each change would only slow the next.
  vars: { ...config.vars, KV_PUBLISH: "on-demand", TRUSTED_PROXY_HEADER: "" },
  kv_namespaces: config.kv_namespaces?.map(({ binding }) => ({ binding })),
  durable_objects: { bindings: config.durable_objects?.bindings },
  migrations: config.migrations,
  ratelimits: config.ratelimits,
};
console.log(JSON.stringify(forWorkerd, null, 2));
