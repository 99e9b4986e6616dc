import type { components } from "./schema.ts";

export { createDaybit, type Daybit, type Options } from "./client.ts";
export { DaybitError } from "./error.ts";
export { feed, type FeedOptions } from "./feed.ts";
export { pages } from "./pages.ts";
export type { paths } from "./schema.ts";

/** The API's types by name, such as `Schemas["Summary"]`. */
export type Schemas = components["schemas"];
