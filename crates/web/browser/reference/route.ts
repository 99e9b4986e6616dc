// One route: who may call it, what it takes and what it answers.

import { element, type Child } from "../element.ts";
import { definitions, link, prose, withId } from "./elements.ts";
import { curlFor } from "./example.ts";
import { bodyOf, type OpenApi, type Route } from "./openapi.ts";
import { fieldList, fieldsOf, typeOf } from "./schema.ts";

const CALLERS: Record<string, string> = { api_key: "API key", user_token: "User token" };

export function callerName(scheme: string): string {
  return CALLERS[scheme] ?? scheme;
}

export function methodLabel(route: Route): HTMLElement {
  return element(`span.method.${route.method.toLowerCase()}`, route.method);
}

export function routeEntry(api: OpenApi, base: string, route: Route): HTMLElement {
  const callers = route.security.map((choice) => callerName(Object.keys(choice)[0] ?? "No token"));
  const body = bodyOf(route)?.schema;
  const parameters = (place: string, title: string): Child[] => {
    const found = route.parameters?.filter((parameter) => parameter.in === place) ?? [];
    return found.length > 0 ? [element("h4", title), fieldList(api, found)] : [];
  };
  const entry = element(
    "article.card",
    element(
      "div.route-title",
      element("h3", link(`#${route.operationId}`, route.summary)),
      element("p.hint", callers.join(" · ")),
    ),
    element("p.address", methodLabel(route), " ", element("code", route.path)),
    prose(route.description),
    ...parameters("path", "Path"),
    ...parameters("query", "Query"),
    ...(body ? [element("h4", "Body: ", ...typeOf(body)), fieldsOf(api, body)] : []),
    element("h4", "Example"),
    element("pre", curlFor(api, base, route)),
    ...replies(api, route),
  );
  return withId(route.operationId, entry);
}

function replies(api: OpenApi, route: Route): Child[] {
  const all = Object.entries(route.responses);
  const list = (chosen: typeof all): HTMLElement =>
    definitions(
      chosen.map(([status, { description, content = {} }]) => {
        const types = Object.entries(content).map(([media, { schema }]) =>
          element("p.type", ...(schema && media.endsWith("json") ? typeOf(schema) : [media])),
        );
        return [[element("code", status)], [...types, prose(description)]];
      }),
    );
  const [successes, errors] = [
    all.filter(([status]) => status < "400"),
    all.filter(([status]) => status >= "400"),
  ];
  const schema = successes[0]?.[1].content?.["application/json"]?.schema;
  const fields = schema && fieldsOf(api, schema);
  return [
    element("h4", "Reply"),
    list(successes),
    element(
      "div",
      fields && element("details", element("summary", "Fields of the reply"), fields),
      errors.length > 0
        ? element(
            "details",
            element("summary", `Errors: ${errors.map(([status]) => status).join(", ")}`),
            list(errors),
          )
        : undefined,
    ),
  ];
}
