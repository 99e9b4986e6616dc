// The whole reference: a menu that can be filtered, the routes by tag, and the types.

import { element } from "../element.ts";
import { definitions, link, prose, withId } from "./elements.ts";
import { routesOf, type OpenApi, type Route } from "./openapi.ts";
import { callerName, methodLabel, routeEntry } from "./route.ts";
import { typeEntry } from "./schema.ts";
import { findRoutes } from "./search.ts";

interface Chapter {
  name: string;
  description?: string;
  routes: Route[];
}

/** `base` is the API's address, up to and with its version. */
export function page(api: OpenApi, base: string): HTMLElement {
  const routes = routesOf(api);
  const chapters = api.tags.map((tag) => ({
    ...tag,
    routes: routes.filter(({ tags }) => tags[0] === tag.name),
  }));
  const sections = chapters.map(({ name, description, routes }) =>
    element(
      "section",
      element("h2", name),
      prose(description),
      ...routes.map((route) => routeEntry(api, base, route)),
    ),
  );
  const types = Object.entries(api.components.schemas).map(([name, schema]) => typeEntry(api, name, schema));
  const main = element(
    "main",
    introduction(api, base),
    ...sections,
    withId("types", element("section", element("h2", "Types"), ...types)),
  );
  return element("div.reference", menu(api, chapters), main);
}

function introduction({ info, components }: OpenApi, base: string): HTMLElement {
  const tokens = Object.entries(components.securitySchemes);
  return element(
    "section",
    element("h1", `${info.title} API`),
    prose(info.description),
    element(
      "div.card",
      definitions([
        [["Address"], [element("code", base)]],
        [
          ["Document"],
          [element("p", link(`${base}/openapi.json`, "openapi.json"), `, version ${info.version}`)],
        ],
        ...tokens.map(([name, { description }]): [string[], (HTMLElement | undefined)[]] => [
          [callerName(name)],
          [prose(description)],
        ]),
      ]),
      prose("Send either as `Authorization: Bearer …`."),
    ),
  );
}

function menu(api: OpenApi, chapters: Chapter[]): HTMLElement {
  const filter = Object.assign(document.createElement("input"), {
    type: "search",
    placeholder: "Find a route",
    ariaLabel: "Find a route",
  });
  const list = element("nav");
  const draw = (): void => {
    const matches = findRoutes(api, routesOf(api), filter.value).map((route) => route.operationId);
    const groups = chapters.flatMap(({ name, routes }) => {
      const found = routes.filter((route) => matches.includes(route.operationId));
      const links = found.map((route) =>
        link(`#${route.operationId}`, methodLabel(route), " ", route.summary),
      );
      return links.length > 0 ? [element("p.label", name), ...links] : [];
    });
    list.replaceChildren(
      ...(groups.length > 0 ? groups : [element("p.label", "No route matches.")]),
      link("#types", "Types"),
    );
  };
  filter.addEventListener("input", draw);
  draw();
  return element(
    "header",
    element("p.brand", element("i.icon.flame"), "Daybit", element("span.hint", "API")),
    filter,
    list,
  );
}
