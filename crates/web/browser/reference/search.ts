// Finds routes by their words. Punctuation does not count, so "checkin" finds "check-in" and "check_in".

import { bodyOf, resolve, type OpenApi, type Route } from "./openapi.ts";

/**
 * The routes that have every word. If there are several words and a title or address has them all, descriptions
 * and fields are not searched.
 */
export function findRoutes(api: OpenApi, routes: Route[], typed: string): Route[] {
  const words = plain(typed).split(/\s+/);
  const having = (textOf: (route: Route) => string): Route[] =>
    routes.filter((route) => {
      const text = plain(textOf(route));
      return words.every((word) => text.includes(word));
    });
  const byTitle = words.length > 1 ? having(title) : [];
  return byTitle.length > 0 ? byTitle : having((route) => `${title(route)} ${details(api, route)}`);
}

function plain(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}\s]/gu, "");
}

function title({ tags, method, path, summary }: Route): string {
  return `${tags[0]} ${method} ${path} ${summary}`;
}

function details(api: OpenApi, route: Route): string {
  const reply = route.responses["200"]?.content?.["application/json"];
  const fields = [bodyOf(route), reply].flatMap((content) =>
    Object.entries(resolve(api, content?.schema ?? {}).properties ?? {}),
  );
  return [
    route.description,
    ...(route.parameters ?? []).flatMap(({ name, description }) => [name, description]),
    ...fields.flatMap(([name, { description }]) => [name, description]),
  ].join(" ");
}
