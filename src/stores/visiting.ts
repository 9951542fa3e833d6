// The command line imports a game's config, which makes the game's store with the game's options. Made during a visit,
// that store takes no lock and creates nothing, so it works beside the running game and leaves a wrong database alone.

/** Global, so that it reaches a second copy of this package and a game's own store, but no other process. */
const VISITING = Symbol.for("colyseus-inventory.visiting");

export function isVisiting(): boolean {
  return VISITING in globalThis;
}

/** The stores that `make` makes are visitors for good. */
export async function visit<T>(make: () => T | Promise<T>): Promise<T> {
  Reflect.set(globalThis, VISITING, true);
  try {
    return await make();
  } finally {
    Reflect.deleteProperty(globalThis, VISITING);
  }
}

/** `where` names the database. */
export function nothingToVisit(where: string): Error {
  return new Error(`${where} has no saved inventories. Check that it is the game's, and that the game has run once.`);
}
