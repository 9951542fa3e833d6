import type { Change } from "../changes.ts";
import { type Node, rootOf } from "../nodes.ts";
import type { Outcome } from "../outcome.ts";
import { SortedList } from "../sorted-list.ts";
import type { Transaction } from "../transaction.ts";
import type { Tree } from "../tree.ts";
import { nextDue, runStep, timedKindsOf } from "./due-step.ts";
import { stationDueAt } from "./inventory-station.ts";
import { needsUpdate } from "./upkeep.ts";

/** A step that fails is tried again after pauses that double between these, or as soon as its item changes. */
const [FIRST_RETRY_MS, MAX_RETRY_MS] = [500, 60_000];
/** So many steps may each cause the next with no time passing. More are taken for a loop. */
const MAX_CHAIN = 100;
/** So many steps may each cause the next in the past. The rest of an absence is skipped, so that catching up ends. */
const MAX_REPLAYED = 10_000;

interface Step {
  /** An item, or an inventory that is a station. */
  readonly id: string;
  readonly queue: Queue;
  readonly dueAt: number;
  /** The time as of which it runs: `dueAt`, unless it skips the rest of an absence. */
  readonly at: number;
  /** When it runs. After a failure it is later than `at`. */
  readonly runAt: number;
  readonly failures: number;
  /** How many steps in a row led to it with no time passing, and how many were overdue from the start. */
  readonly chain: number;
  readonly replayed: number;
}

/** One inventory's steps, which run in order. */
interface Queue {
  readonly inventory: string;
  readonly steps: SortedList<Step>;
  /** That of its first step, or `notBefore` if that is later. */
  runAt: number;
  notBefore: number;
}

/** `"later"` means that the store takes no changes now, so the step is still first in its queue. */
export type StepResult = "ran" | "failed" | "later";

const compareIds = (a: string, b: string): number => Number(a > b) - Number(a < b);
const nameOf = (node: Node): string => (node.traits ? node.record.kind : node.record.template);
const byTime = (a: Step, b: Step): number => a.runAt - b.runAt || compareIds(a.id, b.id);

/** An index of the items that will be due, by inventory and soonest first. It follows changes, and never scans. */
export class Schedule {
  readonly #tree: Tree;
  readonly #transact: (steps: (tx: Transaction) => void) => Outcome<void>;
  readonly #onError: (error: Error) => void;
  readonly #kinds: ReadonlySet<string>;
  readonly #steps = new Map<string, Step>();
  readonly #queues = new Map<string, Queue>();
  readonly #soonest = new SortedList<Queue>((a, b) => a.runAt - b.runAt || compareIds(a.inventory, b.inventory));
  /** The kinds and templates whose failure has been reported. */
  readonly #reported = new Set<string>();
  #running: Step | undefined;

  /** What `transact` commits must reach `follow` before it returns. */
  constructor(
    tree: Tree,
    transact: (steps: (tx: Transaction) => void) => Outcome<void>,
    onError: (error: Error) => void,
  ) {
    this.#tree = tree;
    this.#transact = transact;
    this.#onError = onError;
    this.#kinds = timedKindsOf(tree.catalog);
  }

  get isEmpty(): boolean {
    return this.#steps.size === 0;
  }

  /** The inventory whose turn comes next, and when. */
  get next(): Readonly<Pick<Queue, "inventory" | "runAt">> | undefined {
    return this.#soonest.first;
  }

  /** When an inventory's first step is to run, even if it has been put off. */
  nextIn(inventory: string): number {
    return this.#queues.get(inventory)?.steps.first?.runAt ?? Infinity;
  }

  /** What has not `committed` here, such as a load, has not been through the `update` hooks. */
  follow(changes: readonly Change[], committed: boolean): void {
    if (this.#kinds.size === 0 && !this.#tree.hasUpdates) return;
    for (const change of changes) {
      if (change.type === "inventory") {
        if (change.before?.work ?? change.after?.work) this.index(change.inventory, committed);
        continue;
      }
      const wasTimed = change.type === "changed" && this.#kinds.has(change.before.kind);
      if (wasTimed || this.#kinds.has(change.item.kind)) this.index(change.item.id, committed);
    }
  }

  index(id: string, committed: boolean): void {
    const node = this.#tree.node(id);
    const dueAt = node && this.#timeOf(node, committed);
    const earlier = this.#steps.get(id)?.replayed ?? 0;
    this.#delete(id);
    if (!node || dueAt === undefined) return;
    const cause = this.#running;
    const chain = cause && dueAt <= cause.dueAt ? cause.chain + 1 : 0;
    if (chain > MAX_CHAIN) {
      this.#report(nameOf(node), "Its steps cause each other with no time passing.");
      return;
    }
    const replayed = cause && dueAt < this.#tree.now ? Math.max(earlier, cause.replayed) + 1 : 0;
    const at = replayed >= MAX_REPLAYED ? this.#tree.now : dueAt;
    const queue = this.#queueOf(rootOf(node).record.id);
    this.#add({ id, queue, dueAt, at, runAt: at, failures: 0, chain, replayed });
  }

  /** Lets other inventories go first, for as long as this one cannot be changed. */
  putOff(inventory: string, until: number): void {
    const queue = this.#queues.get(inventory);
    if (!queue) return;
    queue.notBefore = until;
    this.#reorder(queue);
  }

  /** Runs an inventory's first step, which it must have. */
  runFirst(inventory: string): StepResult {
    const step = this.#queues.get(inventory)?.steps.first as Step;
    const node = this.#tree.node(step.id) as Node;
    const name = nameOf(node);
    const [tree, outer] = [this.#tree, this.#running];
    this.#running = step;
    try {
      const outcome = this.#transact((tx) => tree.locks.ignoring(() => runStep(tree, tx, node, step.at)));
      if (outcome.ok) {
        if (this.#steps.get(step.id) === step) this.index(step.id, true);
        return "ran";
      }
      if (outcome.code === "store_unavailable") return "later";
      this.#report(name, `It was refused with ${outcome.code}: ${outcome.message}`);
    } catch (error) {
      this.#report(name, "A hook threw.", error);
    } finally {
      this.#running = outer;
    }
    const pauseMs = Math.min(FIRST_RETRY_MS * 2 ** step.failures, MAX_RETRY_MS);
    this.#delete(step.id);
    this.#add({
      ...step,
      queue: this.#queueOf(inventory),
      runAt: this.#tree.now + pauseMs,
      failures: step.failures + 1,
    });
    return "failed";
  }

  /** Runs all that is due by a time, in order, up to `limit` steps. Returns how many succeeded. */
  runUntil(now: number, limit = Infinity): number {
    let ran = 0;
    for (let tried = 0, next = this.next; next && next.runAt <= now && tried < limit; next = this.next, tried++) {
      const result = this.runFirst(next.inventory);
      if (result === "later") this.putOff(next.inventory, now + 1);
      if (result === "ran") ran++;
    }
    return ran;
  }

  #timeOf(node: Node, committed: boolean): number | undefined {
    if (!node.traits) return stationDueAt(node);
    try {
      const at = nextDue(this.#tree.catalog, node.record)?.at;
      return !committed && needsUpdate(this.#tree, node) ? Math.min(at ?? Infinity, this.#tree.now) : at;
    } catch (error) {
      this.#report(nameOf(node), "A hook threw.", error);
      return undefined;
    }
  }

  #report(name: string, why: string, cause?: unknown): void {
    if (this.#reported.has(name)) return;
    this.#reported.add(name);
    const message = `A timed step of ${name} failed, and its item stays as it is for now. ${why} This is reported once.`;
    this.#onError(new Error(message, cause === undefined ? undefined : { cause }));
  }

  #queueOf(inventory: string): Queue {
    let queue = this.#queues.get(inventory);
    if (!queue) {
      queue = { inventory, steps: new SortedList(byTime), runAt: Infinity, notBefore: -Infinity };
      this.#queues.set(inventory, queue);
    }
    return queue;
  }

  #add(step: Step): void {
    this.#steps.set(step.id, step);
    step.queue.steps.add(step);
    this.#reorder(step.queue);
  }

  #delete(id: string): void {
    const step = this.#steps.get(id);
    if (!step) return;
    this.#steps.delete(id);
    step.queue.steps.delete(step);
    this.#reorder(step.queue);
  }

  #reorder(queue: Queue): void {
    const runAt = Math.max(queue.steps.first?.runAt ?? Infinity, queue.notBefore);
    if (runAt === queue.runAt) return;
    if (queue.runAt < Infinity) this.#soonest.delete(queue);
    queue.runAt = runAt;
    if (runAt < Infinity) this.#soonest.add(queue);
    else this.#queues.delete(queue.inventory);
  }
}
