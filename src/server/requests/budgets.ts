import type { CheckedOptions } from "../options.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import { Budget } from "./budget.ts";

/** Gives each player's session its budget. */
export class Budgets {
  readonly #options: CheckedOptions;

  constructor(options: CheckedOptions, _engine: RoomEngine) {
    this.#options = options;
  }

  /** Called once the owner is known, before anything is taken or loaded. Throws to refuse the join. */
  async admitJoin(session: Session): Promise<void> {
    session.budget = new Budget(this.#options.limits.requestsPerSecond);
  }

  /** Called when the player's inventories have been loaded. */
  chargeJoin(_session: Session): void {}
}
