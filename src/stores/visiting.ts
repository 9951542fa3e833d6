// The command line, or a script, imports a game's config, which makes the game's store with the game's options.
// Made during a visit, that store takes no lock and creates nothing, so it works beside the running game and leaves a
// wrong database alone.

/** Global, so that it reaches a second copy of this package and a game's own store, but no other process. */
const VISITING = Symbol.for("colyseus-inventory.visiting");

export function isVisiting(): boolean {
  return VISITING in globalThis;
}

/** For a script that imports the game's config. The stores that `make` makes work beside the running game. */
export async function asVisitor<T>(make: () => T | Promise<T>): Promise<T> {
  countVisits(1);
  try {
    return await make();
  } finally {
    countVisits(-1);
  }
}

/** Visits may overlap. */
function countVisits(change: number): void {
  const visits = Number(Reflect.get(globalThis, VISITING) ?? 0) + change;
  if (visits > 0) Reflect.set(globalThis, VISITING, visits);
  else Reflect.deleteProperty(globalThis, VISITING);
}

/** `where` names the database. */
export function nothingToVisit(where: string): Error {
  return new Error(`${where} has no saved inventories. Check that it is the game's, and that the game has run once.`);
}
