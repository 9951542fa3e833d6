import type { Position } from "colyseus-inventory/client";
import { useActors, useEquipmentOf, useInHand, useInventory, useInventorySelector } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { Figure } from "../art/figure.tsx";
import { looksOf } from "../art/looks.ts";
import { standAt } from "./layout.ts";

const LOOKS = looksOf(4);

function Lookout({ id }: { readonly id: string }): ReactNode {
  const { catalog } = useInventory();
  const position = useInventorySelector((client) => client.moduleState("island/lookout")[id] as Position | undefined);
  const [worn, held] = [useEquipmentOf(id), useInHand(id)];
  return (
    position && (
      <div className="spot castaway" style={standAt(position)} data-walking>
        <Figure catalog={catalog} looks={LOOKS} worn={worn} held={held} />
        <span className="nameplate">Lookout</span>
      </div>
    )
  );
}

/** Those whom the server moves. */
export function Actors(): ReactNode {
  return useActors().map(({ id }) => <Lookout key={id} id={id} />);
}
