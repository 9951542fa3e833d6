// colyseus-inventory: all that a game's server needs.
export { loadCatalog } from "../catalog/loading/load-catalog.ts";
export * from "./engine.ts";
