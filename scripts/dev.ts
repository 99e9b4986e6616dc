import { startLocal } from "./local.ts";

const { url, apiKey, exited } = await startLocal({
  store: ".wrangler/state",
  port: Number(process.env.PORT ?? 8787),
});

console.log(`
Daybit is running. Its data is in .wrangler/state, and its API key in .dev.vars. Ctrl-C stops it.

  Page       ${url}/
  Console    ${url}/console/
  Reference  ${url}/reference/

Check a user in:

  curl -X POST -H "Authorization: Bearer ${apiKey}" ${url}/api/v1/programs/daily/users/user-42/check-ins
`);
await exited;
