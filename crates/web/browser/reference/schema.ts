// Schemas, as type names and as lists of fields.

import { element, type Child } from "../element.ts";
import { definitions, link, prose, withId } from "./elements.ts";
import { nameOf, resolve, type OpenApi, type Schema } from "./openapi.ts";

export interface Field {
  name: string;
  schema: Schema;
  required?: boolean;
  description?: string;
}

/** Such as "array of Entry", with each named type a link. */
export function typeOf(schema: Schema): Child[] {
  const joined = (parts: Child[][], word: string): Child[] =>
    parts.flatMap((part, at) => (at > 0 ? [word, ...part] : part));
  if (schema.$ref) return [link(`#type-${nameOf(schema.$ref)}`, nameOf(schema.$ref))];
  if (schema.oneOf) return joined(schema.oneOf.map(typeOf), " or ");
  if (schema.allOf) return joined(schema.allOf.map(typeOf), " and ");
  const one = (type: string): Child[] => {
    if (type === "array" && schema.items) return ["array of ", ...typeOf(schema.items)];
    const values = schema.additionalProperties;
    return type === "object" && typeof values === "object" ? ["map of ", ...typeOf(values)] : [type];
  };
  return joined([schema.type ?? "any"].flat().map(one), " or ");
}

export function fieldList(api: OpenApi, fields: Field[]): HTMLElement {
  return definitions(
    fields.map(({ name, schema, required, description }) => {
      const values = resolve(api, schema).enum;
      const preset = schema.default ?? undefined;
      return [
        [element("code", name), required ? element("span.required", " required") : undefined],
        [
          element(
            "p.type",
            ...typeOf(schema),
            preset === undefined ? undefined : `, by default ${JSON.stringify(preset)}`,
          ),
          prose(description),
          // A long list is left to the type's own entry.
          values && values.length <= 8 ? valueList(values) : undefined,
        ],
      ];
    }),
  );
}

/** The fields of an object, or of each form that it may take. */
export function fieldsOf(api: OpenApi, schema: Schema): HTMLElement | undefined {
  const { oneOf, allOf, ...own } = resolve(api, schema);
  const fields = [own, ...(oneOf ?? allOf ?? [])].flatMap((part): Field[] => {
    const { properties = {}, required = [], description } = resolve(api, part);
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      schema,
      required: !oneOf && required.includes(name),
      description: schema.description ?? (oneOf && description),
    }));
  });
  if (fields.length === 0) return undefined;
  return element("div", oneOf && element("p.hint", "Exactly one of:"), fieldList(api, fields));
}

export function typeEntry(api: OpenApi, name: string, schema: Schema): HTMLElement {
  const example = schema.examples?.[0];
  const entry = element(
    "article.card",
    element("h3", name),
    prose(schema.description),
    fieldsOf(api, schema) ?? element("p.type", ...typeOf(schema)),
    schema.enum && valueList(schema.enum),
    schema.pattern && element("p.hint", "Matches ", element("code", schema.pattern)),
    example === undefined ? undefined : element("pre", JSON.stringify(example, null, 2)),
  );
  return withId(`type-${name}`, entry);
}

function valueList(values: unknown[]): HTMLElement {
  return element("p.values", ...values.map((value) => element("code", String(value))));
}
