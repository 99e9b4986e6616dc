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
  streak: { current: number; longest: number };
  month: { count: number };
  total_days: number;
  first_day: string | null;
}

export interface Program {
  program: string;
  rules: { name: string; user_access: string; user_time_zones: boolean };
}

export interface Facts {
  programs: Program[];
  program: Program;
  summary: Summary;
  isTapped: boolean;
}

export function earlyView(facts: Facts, tap: () => void): HTMLElement {
  const today = element(
    "div.today",
    hero(facts, tap),
    element("div.card.month.awaited", element("div.spinner")),
  );
  if (isEmbedded) return element("main.embed", element("h1.unseen", "Daybit"), today);

  const title = element("h1", icon("flame"), element("span", "Daybit"));
  const tabs = facts.programs.length > 1 ? programTabs(facts) : undefined;
  return element(
    "div.shell",
    element("header", title, element("language-switch")),
    element("main", element("div.sections", tabs, today)),
  );
}

function hero({ program, summary, isTapped }: Facts, tap: () => void): HTMLElement {
  const count = summary.streak.current;
  const figure = (label: string, value: number) =>
    element("div.figure", element("span.label", label), element("span.value", tr("number", { value })));
  return element(
    "div.card.hero",
    element("h2", nameOf(program)),
    element(
      isTapped || summary.checked_in_today ? "div.streak.lit" : "div.streak",
      icon("flame"),
      element("span.count", String(count)),
      element("span.unit", tr("hero-day-streak", { count })),
    ),
    Object.assign(button(summary.checked_in_today, isTapped), { onclick: tap }),
    element("div.outcome"),
    element(
      "div.figures",
      figure(tr("hero-best-streak"), summary.streak.longest),
      figure(tr("hero-this-month"), summary.month.count),
      figure(tr("hero-total-days"), summary.total_days),
    ),
  );
}

function button(isDone: boolean, isTapped: boolean): HTMLElement {
  if (!isDone && !isTapped) return element("button.button.tap.primary", element("span", tr("hero-check-in")));
  const label = element("span", isDone ? tr("hero-checked-in") : tr("hero-checking-in"));
  const idle = element("button.button.tap.done", isDone ? icon("check") : undefined, label);
  return Object.assign(idle, { ariaDisabled: "true" });
}

/** They only hold their place: choosing another program is the client's. */
function programTabs({ programs, program }: Facts): HTMLElement {
  const tab = (one: Program) =>
    Object.assign(element("button.button", element("span", nameOf(one))), {
      ariaPressed: String(one === program),
    });
  return Object.assign(element("div.tabs", ...programs.map(tab)), { inert: true });
}

function nameOf({ rules }: Program): string {
  return rules.name === "Daily check-in" ? tr("daily-program") : rules.name;
}

function icon(name: string): HTMLElement {
  return Object.assign(element(`i.icon.${name}`), { ariaHidden: "true" });
}
