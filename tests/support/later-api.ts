// What a later release might make of today's replies.

/** Their keys are data, so no release could add a field to them. */
const MAPS = /^(months|items|streak|week_total|month_total|total)$/;
const NEW_VALUES: Record<string, string> = { grant: "boost", daily: "item", freeze: "pause" };

/** Gives every object a new field, and some kinds, reasons, statuses and codes a new value. */
export function asLaterApi(json: string): string {
  const reply: unknown = JSON.parse(json, (key, value) => {
    if (key === "kind" || key === "excuse") return NEW_VALUES[value] ?? value;
    if (key === "code") return `later_${value}`;
    if (key === "user_access" && value === "read") return "append";
    if (value === "excused") return "paused";
    const isRecord = value instanceof Object && !Array.isArray(value);
    const isMap = MAPS.test(key) && !(isRecord && "current" in value);
    return isRecord && !isMap ? { ...value, novelty: { parts: [1, null] } } : value;
  });
  return JSON.stringify(reply);
}
