/** Throws unless an object has members of these types. */
export function expectInternals(owner: string, object: unknown, members: Readonly<Record<string, string>>): void {
  for (const [name, type] of Object.entries(members)) {
    if (typeof Reflect.get(Object(object), name) === type) continue;
    throw new Error(
      `colyseus-inventory needs ${owner}.${name}, which this version of Colyseus does not have. ` +
        "Use @colyseus/core 0.18 with @colyseus/schema 5, or upgrade colyseus-inventory.",
    );
  }
}
