import { RoomPlugin } from "@colyseus/core";
import type { Catalog } from "../catalog/catalog.ts";
import { afterChecking } from "../engine/transaction.ts";
import type { VerbRunner } from "../engine/verb-runner.ts";

/** Gives a plugin the engine's verbs and reads, under the same names. They answer to no gate: they are the server's. */
export abstract class EnginePlugin extends RoomPlugin implements Omit<VerbRunner, "catalog"> {
  abstract readonly catalog: Catalog;

  protected abstract get engine(): VerbRunner;

  readonly transact: VerbRunner["transact"] = (steps, options) =>
    this.engine.transact(afterChecking(options, steps), { reason: options?.reason });
  readonly can: VerbRunner["can"] = (steps) => this.engine.can(steps);

  readonly add: VerbRunner["add"] = (...args) => this.engine.add(...args);
  readonly remove: VerbRunner["remove"] = (...args) => this.engine.remove(...args);
  readonly spend: VerbRunner["spend"] = (...args) => this.engine.spend(...args);
  readonly craft: VerbRunner["craft"] = (...args) => this.engine.craft(...args);
  readonly move: VerbRunner["move"] = (...args) => this.engine.move(...args);
  readonly split: VerbRunner["split"] = (...args) => this.engine.split(...args);
  readonly swap: VerbRunner["swap"] = (...args) => this.engine.swap(...args);
  readonly moveAll: VerbRunner["moveAll"] = (...args) => this.engine.moveAll(...args);
  readonly sort: VerbRunner["sort"] = (...args) => this.engine.sort(...args);
  readonly clear: VerbRunner["clear"] = (...args) => this.engine.clear(...args);
  readonly createInventory: VerbRunner["createInventory"] = (...args) => this.engine.createInventory(...args);
  readonly deleteInventory: VerbRunner["deleteInventory"] = (...args) => this.engine.deleteInventory(...args);
  readonly setInventoryState: VerbRunner["setInventoryState"] = (...args) => this.engine.setInventoryState(...args);
  readonly setMaxWeight: VerbRunner["setMaxWeight"] = (...args) => this.engine.setMaxWeight(...args);
  readonly setSlots: VerbRunner["setSlots"] = (...args) => this.engine.setSlots(...args);
  readonly setState: VerbRunner["setState"] = (...args) => this.engine.setState(...args);
  readonly fold: VerbRunner["fold"] = (...args) => this.engine.fold(...args);
  readonly consume: VerbRunner["consume"] = (...args) => this.engine.consume(...args);
  readonly damage: VerbRunner["damage"] = (...args) => this.engine.damage(...args);
  readonly repair: VerbRunner["repair"] = (...args) => this.engine.repair(...args);
  readonly setQuickSlot: VerbRunner["setQuickSlot"] = (...args) => this.engine.setQuickSlot(...args);
  readonly setHand: VerbRunner["setHand"] = (...args) => this.engine.setHand(...args);
  readonly setExamined: VerbRunner["setExamined"] = (...args) => this.engine.setExamined(...args);
  readonly setCooldowns: VerbRunner["setCooldowns"] = (...args) => this.engine.setCooldowns(...args);

  readonly item: VerbRunner["item"] = (...args) => this.engine.item(...args);
  readonly items: VerbRunner["items"] = (...args) => this.engine.items(...args);
  readonly itemsIn: VerbRunner["itemsIn"] = (...args) => this.engine.itemsIn(...args);
  readonly itemAt: VerbRunner["itemAt"] = (...args) => this.engine.itemAt(...args);
  readonly count: VerbRunner["count"] = (...args) => this.engine.count(...args);
  readonly itemCount: VerbRunner["itemCount"] = (...args) => this.engine.itemCount(...args);
  readonly weight: VerbRunner["weight"] = (...args) => this.engine.weight(...args);
  readonly maxWeight: VerbRunner["maxWeight"] = (...args) => this.engine.maxWeight(...args);
  readonly totalWeight: VerbRunner["totalWeight"] = (...args) => this.engine.totalWeight(...args);
  readonly cellsOf: VerbRunner["cellsOf"] = (...args) => this.engine.cellsOf(...args);
  readonly bonuses: VerbRunner["bonuses"] = (...args) => this.engine.bonuses(...args);
  readonly checkRecipes: VerbRunner["checkRecipes"] = (...args) => this.engine.checkRecipes(...args);
  readonly isLocked: VerbRunner["isLocked"] = (...args) => this.engine.isLocked(...args);
  readonly containers: VerbRunner["containers"] = (...args) => this.engine.containers(...args);
  readonly inventoryOf: VerbRunner["inventoryOf"] = (...args) => this.engine.inventoryOf(...args);
}
