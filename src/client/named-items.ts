/** The fields of a request and of its places that are never an item which it acts on. */
const OTHER_FIELDS = new Set(["verb", "parent", "container", "slot"]);

/** The text in a request that may be an item's id. A client does not have the formats that would say which is. */
export function namedItems(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Object.entries(value ?? {}).flatMap(([field, each]) => (OTHER_FIELDS.has(field) ? [] : namedItems(each)));
}
