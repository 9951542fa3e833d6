// Shares out supplies among demands that compete for them: a maximum flow, by shortest augmenting paths.

export interface Demand<Supply> {
  readonly units: number;
  /** What can meet it, the preferred first. */
  readonly supplies: readonly Supply[];
}

export interface Share<Supply> {
  readonly demand: Demand<Supply>;
  readonly taken: Map<Supply, number>;
  lacking: number;
}

/** A share takes from a supply, and so frees as much of what the share before it on the path wants. */
interface Step<Supply> {
  readonly share: Share<Supply>;
  readonly supply: Supply;
  readonly before: Step<Supply> | undefined;
}

/** Whether a demand may turn to a supply yet. */
export type Round<Supply> = (supply: Supply, demand: Demand<Supply>) => boolean;

/**
 * Meets as many units as any assignment can. Where there are too few, the later demands go short. Each round uses all
 * that it can of the supplies that it allows before the next begins, and what has been used stays used.
 */
export function assign<Supply extends { readonly units: number }>(
  demands: readonly Demand<Supply>[],
  rounds: readonly Round<Supply>[] = [() => true],
): Share<Supply>[] {
  const shares = demands.map((demand) => ({ demand, taken: new Map<Supply, number>(), lacking: demand.units }));
  const used = new Map<Supply, number>();
  const spare = (supply: Supply): number => supply.units - (used.get(supply) ?? 0);
  const augment = (share: Share<Supply>, last: Step<Supply>): void => {
    let units = Math.min(share.lacking, spare(last.supply));
    for (let step = last; step.before; step = step.before) {
      units = Math.min(units, step.share.taken.get(step.before.supply) ?? 0);
    }
    for (let step: Step<Supply> | undefined = last; step; step = step.before) {
      addTo(step.share.taken, step.supply, units);
      if (step.before) addTo(step.share.taken, step.before.supply, -units);
    }
    addTo(used, last.supply, units);
    share.lacking -= units;
  };
  for (const allows of rounds) {
    for (const share of shares) {
      // What is simply there needs no search.
      for (const supply of share.demand.supplies) {
        if (share.lacking > 0 && allows(supply, share.demand)) augment(share, { share, supply, before: undefined });
      }
      while (share.lacking > 0) {
        const path = findPath(share, shares, spare, allows);
        if (!path) break;
        augment(share, path);
      }
    }
  }
  return shares;
}

/** The last step of the shortest path from a share to a supply with units to spare. */
function findPath<Supply>(
  start: Share<Supply>,
  shares: readonly Share<Supply>[],
  spare: (supply: Supply) => number,
  allows: Round<Supply>,
): Step<Supply> | undefined {
  const reached = new Map<Share<Supply>, Step<Supply> | undefined>([[start, undefined]]);
  for (const [share, before] of reached) {
    for (const supply of share.demand.supplies) {
      if (!allows(supply, share.demand)) continue;
      const step = { share, supply, before };
      if (spare(supply) > 0) return step;
      for (const other of shares) if (!reached.has(other) && other.taken.has(supply)) reached.set(other, step);
    }
  }
  return undefined;
}

function addTo<Key>(counts: Map<Key, number>, key: Key, units: number): void {
  const sum = (counts.get(key) ?? 0) + units;
  if (sum === 0) counts.delete(key);
  else counts.set(key, sum);
}
