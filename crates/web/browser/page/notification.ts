// Puts a push into words. It runs in the service worker.

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";

/** The API's `PushMessage`. */
export interface Reminder {
  program: string;
  name: string;
  streak: number;
  would_break: boolean;
  language: string | null;
}

export function wordReminder(
  reminder: Reminder,
  language: string,
  catalogue: string,
): [title: string, body: string] {
  const bundle = new FluentBundle(language, { useIsolating: false });
  bundle.addResource(new FluentResource(catalogue));
  const tr = (id: string, variables?: Record<string, FluentVariable>) =>
    bundle.formatPattern(bundle.getMessage(id)?.value ?? "", variables);

  const { name, streak, would_break } = reminder;
  const title = name === "Daily check-in" ? tr("daily-program") || name : name;
  if (streak === 0) return [title, tr("notification-start")];
  return [title, would_break ? tr("notification-keep", { streak }) : tr("notification-add", { streak })];
}
