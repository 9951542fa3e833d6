import type { Position } from "colyseus-inventory/client";
import { useEffect } from "react";
import { useGame } from "./game.ts";
import { isGameKey } from "./use-key.ts";

const DIRECTIONS: Readonly<Record<string, Position>> = {
  KeyW: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: 1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

export function useWalkingKeys(): void {
  const { movement } = useGame();
  useEffect(() => {
    const held = new Map<string, Position>();
    const steer = (): void => {
      const sum = (axis: "x" | "y"): number => Math.sign([...held.values()].reduce((all, one) => all + one[axis], 0));
      movement.head({ x: sum("x"), y: sum("y") });
    };
    const press = (event: KeyboardEvent): void => {
      const direction = DIRECTIONS[event.code];
      if (!direction || !isGameKey(event)) return;
      held.set(event.code, direction);
      steer();
    };
    const release = ({ code }: KeyboardEvent): void => {
      if (held.delete(code)) steer();
    };
    const releaseAll = (): void => {
      if (held.size === 0) return;
      held.clear();
      steer();
    };
    const listening = new AbortController();
    addEventListener("keydown", press, { signal: listening.signal });
    addEventListener("keyup", release, { signal: listening.signal });
    addEventListener("blur", releaseAll, { signal: listening.signal });
    return () => listening.abort();
  }, [movement]);
}
