// Shows the streak and takes the tap while the Wasm downloads. The server decides everything: this shows the
// summary's numbers and sends its date back. Whatever goes wrong is left for the client to find and to say.

import { element } from "../element.ts";
import { EarlyApi } from "../head-start.ts";
import { earlyView, type Program, type Summary } from "./early-view.ts";
import { hasClientStarted, type EarlyView } from "./hand-over.ts";
import { keepPendingTap } from "./visit.ts";

const PROFILE = "/users/me";

interface Shown {
  api: EarlyApi;
  route: string;
  programs: Program[];
  program: Program;
  summary: Summary;
  /** An app's new user, whose date is known only once they have the device's zone. */
  needsZone: boolean;
  isTapped: boolean;
}

export class EarlyCheckIn implements EarlyView {
  root = Object.assign(element("div"), { id: "early" });
  owesTap = false;
  #catalogue: Promise<unknown>;
  /** Replies to any other are for a token that has been replaced. */
  #api?: EarlyApi;
  #shown?: Shown;

  constructor(catalogue: Promise<void>) {
    this.#catalogue = catalogue.then(
      () => true,
      () => false,
    );
    addEventListener("daybit:language", () => this.#draw());
  }

  async open(token: string, name: string): Promise<void> {
    this.close();
    const api = (this.#api = new EarlyApi(token));
    const route = `/programs/${encodeURIComponent(name)}/users/me`;
    const [summary, listed, profile, hasWords] = await Promise.all([
      api.get<Summary>(route),
      api.get<{ programs: Program[] }>("/programs"),
      api.get<{ time_zone: string | null }>(PROFILE),
      this.#catalogue,
    ]);
    const program = listed?.programs.find(({ program }) => program === name);
    if (!summary || !listed || !program || !profile || !hasWords) return;
    if (this.#api !== api || hasClientStarted()) return;
    // Why there is no button takes words that only the client has.
    if (!summary.open || program.rules.user_access !== "write") return;

    const needsZone = !profile.time_zone && !summary.first_day && program.rules.user_time_zones;
    this.#shown = { api, route, programs: listed.programs, program, summary, needsZone, isTapped: false };
    this.#draw();
    document.body.prepend(this.root);
  }

  close(): void {
    this.root.remove();
    this.#api = this.#shown = undefined;
    this.owesTap = false;
  }

  async #tap(shown: Shown): Promise<void> {
    if (shown.isTapped || shown.summary.checked_in_today) return;
    shown.isTapped = this.owesTap = true;
    this.#draw();

    const { api, route } = shown;
    const dated = shown.needsZone ? await adoptZone(shown) : shown.summary;
    if (!dated || this.#shown !== shown || hasClientStarted()) return;
    keepPendingTap(dated.user, dated.program, dated.today);
    this.owesTap = false;
    const reply = await api.send<{ summary: Summary }>("POST", `${route}/check-ins`, { date: dated.today });
    if (!reply) return;
    api.update(route, (shown.summary = reply.summary));
    this.#draw();
  }

  #draw(): void {
    const shown = this.#shown;
    if (!shown) return;
    const hadFocus = this.root.querySelector(".tap:focus");
    this.root.replaceChildren(earlyView(shown, () => void this.#tap(shown)));
    if (hadFocus) this.root.querySelector<HTMLElement>(".tap")?.focus({ preventScroll: true });
  }
}

async function adoptZone({ api, route }: Shown): Promise<Summary | undefined> {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const profile = await api.send<object>("PATCH", PROFILE, { time_zone });
  if (!profile) return;
  api.update(PROFILE, profile);
  return api.get(route);
}
