import { type Change, type Records, recordsBefore } from "../engine/changes.ts";
import { refuse } from "../engine/outcome.ts";
import type { Inventory, Item } from "../engine/records.ts";
import { isEqual } from "../protocol/stable.ts";
import type { RunContext, Verb } from "../verbs/define-verb.ts";
import { dryRun } from "./dry-run.ts";
import { type InventoryMirror, LOCAL } from "./inventory-mirror.ts";
import { namedItems } from "./named-items.ts";
import type { Numbered } from "./outbox.ts";
import type { Surroundings } from "./surroundings.ts";

/** Each patch replays them all, so later requests wait for the server as if there were no prediction. */
const MAX_PREDICTED = 64;

type Guess = Numbered & { readonly verb: Verb };

/** Lays the requests that the server has yet to handle over the mirror, and lifts them off for each patch. */
export class Predictor {
  readonly #mirror: InventoryMirror;
  readonly #surroundings: Surroundings;
  readonly #onError: (error: unknown) => void;
  #guesses: readonly Guess[] = [];
  /** What the guesses have done to the mirror, oldest first. */
  #applied: readonly Change[] = [];

  constructor(mirror: InventoryMirror, surroundings: Surroundings, onError: (error: unknown) => void) {
    this.#mirror = mirror;
    this.#surroundings = surroundings;
    this.#onError = onError;
  }

  /** `sync` takes in a patch, if one came. Returns the net changes, or undefined if no read has changed. */
  update(pending: Iterable<Numbered>, sync?: () => readonly Change[] | undefined): readonly Change[] | undefined {
    const [guesses, last] = [this.#unhandled(pending), this.#guesses];
    if (guesses.length + last.length === 0) return sync?.();
    const intact = !sync && last.every((guess, index) => guess === guesses[index]);
    if (intact && guesses.length === last.length) return undefined;
    const { tree } = this.#mirror;
    let net: readonly Change[] = [];
    const replay = (): boolean => {
      const [kept, lifted] = intact ? [this.#applied, []] : [[], this.#applied];
      const shown = recordsAfter(lifted);
      tree.replace(recordsBefore(lifted), "update");
      const patched = sync?.() !== undefined;
      this.#guesses = guesses;
      this.#applied = [
        ...kept,
        ...guesses.slice(intact ? last.length : 0).flatMap((guess) => this.#apply(guess, shown)),
      ];
      this.#keepShown(shown);
      return patched;
    };
    const patched = tree.attempt(replay, (_, changes) => {
      net = changes();
      return true;
    });
    return patched || net.length > 0 ? net : undefined;
  }

  /** Where the server has confirmed a guess, reads go on giving the objects that they gave. */
  #keepShown(shown: Records): void {
    const { tree } = this.#mirror;
    const inventories = [...shown.inventories].filter(([id, was]) => {
      const now = tree.inventories.get(id)?.record;
      return now !== was && isEqual(now, was);
    });
    const items = [...shown.items].filter(([id, was]) => {
      const now = tree.items.get(id)?.record;
      return was && now && now !== was && isEqual([now, tree.catalog.derive(now)], [was, tree.catalog.derive(was)]);
    });
    if (inventories.length + items.length > 0) {
      tree.replace({ inventories: new Map(inventories), items: new Map(items) }, "update");
    }
  }

  /** An outcome comes later than the patch that shows it, so the state says how far the server has got. */
  #unhandled(pending: Iterable<Numbered>): Guess[] {
    const guesses: Guess[] = [];
    for (const each of pending) {
      if (guesses.length === MAX_PREDICTED) break;
      if (each.seq > this.#surroundings.handled && each.verb && !namesLocal(each)) guesses.push(each as Guess);
    }
    return guesses;
  }

  #apply({ seq, request, verb }: Guess, shown: Records): readonly Change[] {
    const [{ tree }, surroundings] = [this.#mirror, this.#surroundings];
    try {
      const { changes } = this.#mirror.withIdsOf(seq, () =>
        dryRun(tree, surroundings, (tx) =>
          verb.run?.({ tx, inventory: surroundings.inventory, refuse } as RunContext<string>, request),
        ),
      );
      const { inventories, items } = recordsAfter(changes);
      return tree.replace(
        { inventories: keep(inventories, shown.inventories), items: keep(items, shown.items) },
        "update",
      );
    } catch (error) {
      this.#onError(error);
      return [];
    }
  }
}

/** The server knows no such item, and so will refuse. */
function namesLocal({ request }: Numbered): boolean {
  return namedItems(request).some((id) => id.startsWith(LOCAL));
}

function recordsAfter(changes: readonly Change[]): Records {
  const [inventories, items] = [new Map<string, Inventory | undefined>(), new Map<string, Item | undefined>()];
  for (const change of changes) {
    if (change.type === "inventory") inventories.set(change.inventory, change.after);
    else items.set(change.item.id, change.type === "removed" ? undefined : change.item);
  }
  return { inventories, items };
}

/** Uses the objects that are already shown wherever they are equal, so that a replay makes nothing draw again. */
function keep<Row>(rows: ReadonlyMap<string, Row>, shown: ReadonlyMap<string, Row>): Map<string, Row> {
  return new Map([...rows].map(([id, row]) => [id, isEqual(row, shown.get(id)) ? (shown.get(id) as Row) : row]));
}
