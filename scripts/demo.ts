import { Api } from "./demo/api.ts";
import { fill } from "./demo/fill.ts";
import { startReceiver } from "./demo/receiver.ts";
import { SHOWCASE_USER } from "./demo/showcase.ts";
import { startLocal } from "./local.ts";

const store = ".wrangler/demo";
const { url, apiKey, exited } = await startLocal({ store, port: Number(process.env.PORT ?? 8788) });

const api = new Api(url, apiKey);
const receiver = await startReceiver();
// The port differs from run to run, so the webhook is pointed at it before there is anything to send.
await api
  .send("PUT", "/webhooks/demo", { url: receiver.url, types: ["day.made_up", "points.adjusted"] })
  // .dev.vars may have turned ALLOW_PRIVATE_WEBHOOKS off.
  .catch((error: unknown) => console.log(`daybit: the demo has no webhook: ${String(error)}`));
const users = await fill(api, {
  days: 150,
  newUsersPerDay: 22,
  report: (step) => console.log(`daybit: ${step}`),
});
const { token } = await api.send<{ token: string }>("POST", `/users/${SHOWCASE_USER}/tokens`, {});

console.log(`
The demo is running. All of its data is generated: none of its ${users.toLocaleString("en")} users is a real person.
It is in ${store}, apart from that of make dev. Ctrl-C stops it.

  Console   ${url}/console/
  API key   ${apiKey}

One user with a rich history:

  In the console   ${url}/console/#/users?user=${SHOWCASE_USER}
  On their page    ${url}/#token=${token}
`);
await exited;
receiver.stop();
