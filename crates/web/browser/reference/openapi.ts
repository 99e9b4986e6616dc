// The part of OpenAPI 3.1 that Daybit's document uses.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  pattern?: string;
  default?: unknown;
  examples?: unknown[];
  items?: Schema;
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

export interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema: Schema;
  example?: unknown;
}

/** By media type. */
export type Content = Record<string, { schema?: Schema; example?: unknown }>;
/** Any one entry is enough, and an empty one means no token. */
export type Security = Record<string, unknown>[];

export interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  security?: Security;
  parameters?: Parameter[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

export interface OpenApi {
  info: { title: string; version: string; description?: string };
  tags: { name: string; description?: string }[];
  security: Security;
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema>; securitySchemes: Record<string, { description: string }> };
}

export interface Route extends Operation {
  method: string;
  path: string;
  security: Security;
}

export function routesOf(api: OpenApi): Route[] {
  return Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      security: api.security,
      ...operation,
      method: method.toUpperCase(),
      path,
    })),
  );
}

/** A JSON body, whichever media type names it. */
export function bodyOf(route: Route): Content[string] | undefined {
  return Object.values(route.requestBody?.content ?? {})[0];
}

export function nameOf(reference: string): string {
  return reference.slice(reference.lastIndexOf("/") + 1);
}

/** Follows references, and looks past "or null". */
export function resolve(api: OpenApi, schema: Schema): Schema {
  if (schema.$ref) return resolve(api, api.components.schemas[nameOf(schema.$ref)]);
  const choices = schema.oneOf?.filter((choice) => choice.type !== "null");
  return choices?.length === 1 ? resolve(api, choices[0]) : schema;
}
