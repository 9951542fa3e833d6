import { type PointerEvent, type ReactNode, useRef } from "react";
import { useGame, useWalkers } from "../play/game.ts";
import { useWalkingKeys } from "../play/use-walking-keys.ts";
import { Actors } from "./actors.tsx";
import { Castaway } from "./castaway.tsx";
import { UNIT } from "./layout.ts";
import { Scenery } from "./scenery.tsx";
import { Things } from "./things.tsx";

/** Constant elements, so that React skips them when the player moves. */
const things = <Things />;
const actors = <Actors />;

/** A chest that kept the focus after a click would show its ring at the next step by key. */
function dropFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** The map, centred on the player. */
export function Island(): ReactNode {
  const { movement } = useGame();
  const walkers = useWalkers(({ all }) => all);
  const { x, y } = useWalkers(({ own }) => own) ?? { x: 0, y: 0 };
  const origin = useRef<HTMLDivElement>(null);
  useWalkingKeys();

  const walk = ({ target, button, clientX, clientY }: PointerEvent): void => {
    if (button !== 0 || !origin.current || (target as Element).closest("button")) return;
    const { left, top } = origin.current.getBoundingClientRect();
    movement.walkTo({ x: (clientX - left) / UNIT, y: (clientY - top) / UNIT });
  };
  return (
    <main className="island" aria-label="The island" onPointerDown={walk} onPointerUp={dropFocus}>
      <div
        ref={origin}
        className="camera"
        style={{ transform: `translate(${Math.round(-x * UNIT)}px, ${Math.round(-y * UNIT)}px)` }}
      >
        <Scenery />
        {things}
        {actors}
        {walkers.map((walker) => (
          <Castaway key={walker.sessionId} walker={walker} />
        ))}
      </div>
    </main>
  );
}
