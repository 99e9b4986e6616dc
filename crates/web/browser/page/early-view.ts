// The top of the page as the client draws it, with the same classes, so that nothing moves when it takes over.

import { element } from "../element.ts";
import { tr } from "../words.ts";
import { isEmbedded } from "./card.ts";

/** The fields of the API's types that are read here. */
export interface Summary {
  user: string;
  program: string;
  today: string;
  open: boolean;
  checked_in_today: boolean;
  due_today?: boolean;
  week?: { done: number; needed: number };
  pause?: object;
  progress?: object;
  streak: { current: number; longest: number; weeks?: number };
  month: { count: number };
  total_days: number;
  first_day: string | null;
}

export interface Program {
  program: string;
  rules: { name: string; user_access: string; user_time_zones: boolean };
}

export interface Facts {
  program: Program;
  summary?: Summary;
  isTapped: boolean;
}

type Tap = (card: Facts) => void;

/** Whether the early view offers a button. Adding to a goal is left to the client. */
export function takesCheckIn({ program, summary }: Facts): boolean {
  return !!summary?.open && !summary.progress && program.rules.user_access === "write";
}

export function earlyView(facts: Facts, programs: Program[], tap: Tap): HTMLElement {
  const today = element(
    "div.today",
    facts.summary && hero(facts, facts.summary, tap),
    element("div.card.month.awaited", element("div.spinner")),
  );
  if (isEmbedded) return element("main.embed", element("h1.unseen", "Daybit"), today);
  return shell(programs.length > 1 ? programTabs(programs, facts.program) : undefined, today);
}

export function earlyOverview(cards: Facts[], tap: Tap): HTMLElement {
  const card = (facts: Facts) => {
    const { program, summary } = facts;
    const title = element(
      "h2",
      element("span.button.quiet", icon("right"), element("span", nameOf(program))),
    );
    if (!summary) return element("section.card.program", title, element("div.spinner"));
    return element(
      "section.card.program",
      title,
      streak(facts, summary),
      element("div.week"),
      takesCheckIn(facts) ? button(facts, summary, tap) : undefined,
    );
  };
  return shell(element("div.overview", ...cards.map(card)));
}

function shell(...sections: (HTMLElement | undefined)[]): HTMLElement {
  const title = element("h1", icon("flame"), element("span", "Daybit"));
  return element(
    "div.shell",
    element("header", title, element("language-switch")),
    element("main", element("div.sections", ...sections)),
  );
}

function hero(facts: Facts, summary: Summary, tap: Tap): HTMLElement {
  const figure = (label: string, value: number) =>
    element("div.figure", element("span.label", label), element("span.value", tr("number", { value })));
  return element(
    "div.card.hero",
    element("h2", nameOf(facts.program)),
    streak(facts, summary),
    element("div.chips", ...standing(summary).map((fact) => element("span", fact))),
    button(facts, summary, tap),
    element("div.outcome"),
    element(
      "div.figures",
      figure(tr("hero-best-streak"), summary.streak.longest),
      figure(tr("hero-this-month"), summary.month.count),
      figure(tr("hero-total-days"), summary.total_days),
    ),
  );
}

function streak({ isTapped }: Facts, summary: Summary): HTMLElement {
  const count = summary.streak.current;
  return element(
    isTapped || summary.checked_in_today ? "div.streak.lit" : "div.streak",
    icon("flame"),
    element("span.count", String(count)),
    element("span.unit", tr("hero-day-streak", { count })),
  );
}

function standing({ due_today, pause, week, streak: { weeks = 0 } }: Summary): string[] {
  const facts = [];
  if (due_today === false) facts.push(pause ? tr("standing-paused") : tr("standing-rest-day"));
  if (week?.needed) facts.push(tr("standing-week", { done: week.done, needed: week.needed }));
  if (weeks > 1) facts.push(tr("standing-weeks", { weeks }));
  return facts;
}

function button(facts: Facts, { checked_in_today: isDone }: Summary, tap: Tap): HTMLElement {
  const onclick = () => tap(facts);
  if (!isDone && !facts.isTapped) {
    return Object.assign(element("button.button.tap.primary", element("span", tr("hero-check-in"))), {
      onclick,
    });
  }
  const label = element("span", isDone ? tr("hero-checked-in") : tr("hero-checking-in"));
  const idle = element("button.button.tap.done", isDone ? icon("check") : undefined, label);
  return Object.assign(idle, { ariaDisabled: "true" });
}

/** The tabs only take up their room. Choosing another program is left to the client. */
function programTabs(programs: Program[], chosen: Program): HTMLElement {
  const tab = (one: Program) =>
    Object.assign(element("button.button", element("span", nameOf(one))), {
      ariaPressed: String(one === chosen),
    });
  return Object.assign(element("div.tabs", ...programs.map(tab)), { inert: true });
}

function nameOf({ rules }: Program): string {
  return rules.name === "Daily check-in" ? tr("daily-program") : rules.name;
}

function icon(name: string): HTMLElement {
  return Object.assign(element(`i.icon.${name}`), { ariaHidden: "true" });
}
