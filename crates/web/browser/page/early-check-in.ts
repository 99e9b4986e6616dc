// Shows the streak and takes the tap while the Wasm downloads. The server decides everything: this shows the
// summary's numbers and sends its date back. Whatever goes wrong is left for the client to find and to say.

import { element } from "../element.ts";
import { EarlyApi, forgetEarlyReplies } from "../head-start.ts";
import {
  earlyOverview,
  earlyView,
  takesCheckIn,
  type Facts,
  type Program,
  type Summary,
} from "./early-view.ts";
import { buttonAt, hasClientStarted, placeOfFocus, type EarlyView } from "./hand-over.ts";
import { keepPendingTap } from "./visit.ts";

const PROFILE = "/users/me";

interface Shown {
  api: EarlyApi;
  programs: Program[];
  /** One for each program on screen. */
  cards: Facts[];
  isOverview: boolean;
  hasZone: boolean;
}

export class EarlyCheckIn implements EarlyView {
  root = Object.assign(element("div"), { id: "early" });
  owedTaps = new Set<number>();
  /** Whether the catalogue of messages could be loaded. */
  #hasWords: Promise<boolean>;
  /** The API with the latest token. Replies to calls with an earlier one are ignored. */
  #api?: EarlyApi;
  #shown?: Shown;

  constructor(catalogue: Promise<void>) {
    this.#hasWords = catalogue.then(
      () => true,
      () => false,
    );
    addEventListener("daybit:language", () => this.#draw());
  }

  async open(token: string, name: string, wantsOverview = false): Promise<void> {
    this.close();
    const api = (this.#api = new EarlyApi(token));
    const [summary, listed, profile, hasWords] = await Promise.all([
      api.get<Summary>(routeOf(name)),
      api.get<{ programs: Program[] }>("/programs"),
      api.get<{ time_zone: string | null }>(PROFILE),
      this.#hasWords,
    ]);
    if (!listed || !profile || !hasWords || this.#api !== api || hasClientStarted()) return;

    const { programs } = listed;
    const isOverview = wantsOverview && programs.length > 1;
    const cards: Facts[] = programs
      .filter(({ program }) => isOverview || program === name)
      .map((program) => ({
        program,
        summary: program.program === name ? summary : undefined,
        isTapped: false,
      }));
    // Where there is no button to press, it is left to the client to say why.
    if (!isOverview && !cards.some(takesCheckIn)) return;
    this.#shown = { api, programs, cards, isOverview, hasZone: !!profile.time_zone };
    this.#draw();
    document.body.prepend(this.root);

    if (!isOverview) return;
    const fill = async (card: Facts) => {
      const route = routeOf(card.program.program);
      // A user without a zone is about to get one, and with it perhaps another date.
      card.summary ??= await (profile.time_zone ? api.get<Summary>(route) : api.peek<Summary>(route));
    };
    await Promise.all(cards.map(fill));
    this.#draw();
  }

  close(): void {
    this.root.remove();
    this.#api = this.#shown = undefined;
    this.owedTaps.clear();
  }

  async #tap(shown: Shown, card: Facts): Promise<void> {
    const { summary, program } = card;
    if (card.isTapped || !summary || summary.checked_in_today) return;
    const [{ api }, route, place] = [shown, routeOf(program.program), shown.cards.indexOf(card)];
    card.isTapped = true;
    this.owedTaps.add(place);
    this.#draw();

    // An app's new user's date is known only once they have the device's zone.
    const needsZone = !shown.hasZone && !summary.first_day && program.rules.user_time_zones;
    const dated = needsZone ? await adoptZone(api, route) : summary;
    if (!dated || this.#shown !== shown || hasClientStarted()) return;
    keepPendingTap(dated.user, dated.program, dated.today);
    this.owedTaps.delete(place);
    const reply = await api.send<{ summary: Summary }>("POST", `${route}/check-ins`, { date: dated.today });
    if (!reply) return;
    api.update(route, (card.summary = reply.summary));
    this.#draw();
  }

  #draw(): void {
    const shown = this.#shown;
    if (!shown) return;
    const { cards, programs, isOverview } = shown;
    const [focused, tap] = [placeOfFocus(this.root), (card: Facts) => void this.#tap(shown, card)];
    const view = isOverview ? earlyOverview(cards, tap) : earlyView(cards[0], programs, tap);
    // What has not changed stays, so that one program's reply cannot swallow a press on another's button.
    const [old, fresh] = [this.root, view].map((root) => [...root.querySelectorAll(".program")]);
    if (old.length === 0) this.root.replaceChildren(view);
    old.forEach((card, at) => card.isEqualNode(fresh[at]) || card.replaceWith(fresh[at]));
    buttonAt(this.root, focused)?.focus({ preventScroll: true });
  }
}

function routeOf(program: string): string {
  return `/programs/${encodeURIComponent(program)}/users/me`;
}

async function adoptZone(api: EarlyApi, route: string): Promise<Summary | undefined> {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!(await api.send("PATCH", PROFILE, { time_zone }))) return;
  forgetEarlyReplies();
  return api.get(route);
}
