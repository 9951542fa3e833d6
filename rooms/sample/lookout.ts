// An actor: a lookout who paces the beach. Players see what she wears and holds as they see each other's gear.
import { defineModule, type Position, type World } from "colyseus-inventory";

const LOOKOUT = "lookout";
const ROUND_MS = 40_000;

function positionAt(now: number): Position {
  const angle = (2 * Math.PI * now) / ROUND_MS;
  return { x: 4 + 2 * Math.cos(angle), y: -4.2 + 0.5 * Math.sin(angle) };
}

export const lookout = defineModule({
  name: "island/lookout",
  setup(host) {
    const world = host.use<World>("world") as World;
    host.on("start", () => {
      const outcome = host.transact((tx) => {
        const actor = world
          .within(tx)
          .addActor({ id: LOOKOUT, template: "castaway", position: positionAt(Date.now()) });
        for (const kind of ["gear/hat/tricorn", "gear/coat/oilskin", "weapon/harpoon"] as const)
          tx.add(kind, { parent: actor.inventory, container: "equipment" });
      });
      if (!outcome.ok) throw new Error(`The lookout could not be dressed. ${outcome.message}`);
    });
    // The plugin uses a position for sight alone. Sending it to clients is the game's job.
    const positions = host.replicatedMap({ audience: "all" });
    host.on("tick", (now) => {
      const { x, y } = positionAt(now);
      world.moveActor(LOOKOUT, { x, y });
      positions.set(LOOKOUT, { x, y });
    });
  },
});
