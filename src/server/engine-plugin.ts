import { RoomPlugin } from "@colyseus/core";
import type { Catalog } from "../catalog/catalog.ts";
import { EngineVerbs } from "../engine/engine-verbs.ts";
import { Reads } from "../engine/reads.ts";
import { afterChecking } from "../engine/transaction.ts";
import type { VerbRunner } from "../engine/verb-runner.ts";

/** The names of the engine's verbs and reads. */
const FORWARDED = [EngineVerbs, Reads].flatMap(({ prototype }) =>
  Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { value }]) => typeof value === "function" && name !== "constructor")
    .map(([name]) => name),
);

export interface EnginePlugin extends Omit<VerbRunner, "catalog"> {}

/** Gives a plugin the engine's verbs and reads as bound methods. They are the server's: no permission checks apply. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor defines every member of the interface.
export abstract class EnginePlugin extends RoomPlugin {
  abstract readonly catalog: Catalog;

  constructor() {
    super();
    for (const name of FORWARDED) {
      Reflect.set(this, name, (...args: unknown[]) => Reflect.apply(Reflect.get(this.engine, name), this.engine, args));
    }
    // These pass on only the public options, as a room's engine takes further ones.
    this.transact = (steps, options) =>
      this.engine.transact(afterChecking(options, steps), { reason: options?.reason });
    this.can = (steps) => this.engine.can(steps);
  }

  protected abstract get engine(): VerbRunner;
}
