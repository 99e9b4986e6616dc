// A curl command for a route, from the document's own examples.

import { bodyOf, resolve, type OpenApi, type Route, type Schema } from "./openapi.ts";

export function curlFor(api: OpenApi, base: string, route: Route): string {
  const query = new URLSearchParams();
  let path = route.path;
  for (const parameter of route.parameters ?? []) {
    const value = String(parameter.example ?? exampleOf(api, parameter.schema));
    if (parameter.in === "path") path = path.replace(`{${parameter.name}}`, encodeURIComponent(value));
    else if (parameter.required) query.set(parameter.name, value);
  }
  const url = quoted(base + path + (query.size > 0 ? `?${query}` : ""));
  const lines = [route.method === "GET" ? `curl ${url}` : `curl -X ${route.method} ${url}`];

  const schemes = route.security.flatMap((choice) => Object.keys(choice));
  if (schemes.length > 0)
    lines.push(`-H "Authorization: Bearer $${schemes.includes("api_key") ? "API_KEY" : "TOKEN"}"`);

  const body = bodyOf(route);
  const json = body && JSON.stringify(body.example ?? exampleOf(api, body.schema ?? {}));
  if (json && json !== "{}") lines.push(`--json ${quoted(json)}`);
  return lines.join(" \\\n  ");
}

/** An object gets the fields that it needs, and those that have an example of their own. */
function exampleOf(api: OpenApi, given: Schema): unknown {
  const schema = resolve(api, given);
  const stated = given.examples?.[0] ?? schema.examples?.[0] ?? schema.enum?.[0];
  if (stated !== undefined) return stated;
  if (schema.oneOf) return exampleOf(api, schema.oneOf[0]);
  switch ([schema.type].flat()[0]) {
    case "string":
      return "…";
    case "integer":
      return 1;
    case "boolean":
      return true;
    case "array":
      return schema.items ? [exampleOf(api, schema.items)] : [];
    default: {
      const all = Object.entries(schema.properties ?? {});
      const shown = all.filter(([name, field]) => schema.required?.includes(name) || field.examples);
      return Object.fromEntries(shown.map(([name, field]) => [name, exampleOf(api, field)]));
    }
  }
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
