import { useEffect, useReducer } from "react";
import { type Countdown, countdownsOf, type Timed } from "../../catalog/time-left.ts";
import { useInventory } from "./client-provider.tsx";

/** How long an item has until it spoils, expires or is ready. It renders again each second while one of those runs. */
export function useCountdowns(item: Timed | undefined): readonly Countdown[] {
  const inventory = useInventory();
  const [, render] = useReducer((count: number) => count + 1, 0);
  const countdowns = item ? countdownsOf(inventory.catalog, item, inventory.now()) : [];
  const isRunning = countdowns.some(({ paused, leftMs }) => !paused && leftMs > 0);
  useEffect(() => {
    const timer = isRunning ? setInterval(render, 1000) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return countdowns;
}
