import type { Client } from "@colyseus/core";
import type { Change } from "../../engine/changes.ts";
import { frozen } from "../../engine/events.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Request } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import { syncAnswer } from "../sync-answer.ts";

export interface RuleContext {
  /** What the transaction did. */
  readonly changes: readonly Change[];
  /** The player for whom it is done, and the id of their inventory. */
  readonly client: Client;
  readonly inventory: string;
  /** Of the whole room, as it will be if the transaction commits. */
  readonly reads: InventoryReads;
}

/** Sees each transaction that is done for a player, before it commits. A message, or true, refuses it with `vetoed`. */
export type Rule = (context: RuleContext) => string | boolean | undefined | undefined;

export type Veto = (request: Request, asker: Pick<RuleContext, "client" | "inventory">) => ReturnType<Rule>;

/** The answer of a rule or a veto. */
export function vetoedBy(hook: string, answer: ReturnType<Rule>): Refusal | undefined {
  if (!syncAnswer(hook, answer)) return undefined;
  return refusal("vetoed", typeof answer === "string" ? answer : "The game refused it.");
}

export function checkRule(
  rule: Rule,
  reads: InventoryReads,
): (player: Player, changes: readonly Change[]) => Refusal | undefined {
  return ({ client, inventory }, changes) =>
    vetoedBy("rules", rule({ changes: frozen(changes), client, inventory, reads }));
}
