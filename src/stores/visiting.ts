// The command line imports a game's config, which makes the game's store with the game's options. Made during a visit,
// that store takes no lock and creates nothing, so it works beside the running game and leaves a wrong database alone.

/** In the environment, so that it reaches a second copy of this package, and a game's own store. */
const VISITING = "INVENTORY_VISITING";

export function isVisiting(): boolean {
  return process.env[VISITING] === "1";
}

/** The stores that `make` makes are visitors for good. */
export async function visit<T>(make: () => T | Promise<T>): Promise<T> {
  process.env[VISITING] = "1";
  try {
    return await make();
  } finally {
    delete process.env[VISITING];
  }
}

/** `where` names the database. */
export function nothingToVisit(where: string): Error {
  return new Error(`${where} has no saved inventories. Check that it is the game's, and that the game has run once.`);
}
