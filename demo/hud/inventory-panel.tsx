import {
  Containers,
  EquipmentPanel,
  Grid,
  Panel,
  SlotList,
  useInventorySelector,
  useItemsIn,
  WeightBar,
} from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { Figure } from "../art/figure.tsx";
import { looksOf } from "../art/looks.ts";
import { useGame, useWalkers } from "../play/game.ts";

function Section({ title, children }: { readonly title: string | undefined; readonly children: ReactNode }): ReactNode {
  return (
    <div>
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Bonuses(): ReactNode {
  const {
    damage = 0,
    armour = 0,
    speed = 0,
  } = useInventorySelector((inventory) => inventory.bonuses(inventory.id)).attributes;
  return (
    <dl className="bonuses">
      <dt>Damage</dt>
      <dd>{damage}</dd>
      <dt>Armour</dt>
      <dd>{armour}</dd>
      <dt>Speed</dt>
      <dd>{Math.round(100 * (1 + speed))}%</dd>
    </dl>
  );
}

export function InventoryPanel({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { inventory, sessionId } = useGame();
  const { id, catalog } = inventory;
  const worn = useItemsIn({ parent: id, container: "equipment" });
  const held = useInventorySelector(() => inventory.inHand(sessionId));
  const look = useWalkers(({ own }) => own?.look ?? 0);
  return (
    <Panel title="Inventory" onClose={onClose} stays tools={<WeightBar parent={id} />}>
      <div className="doll">
        <Figure catalog={catalog} looks={looksOf(look)} worn={worn} held={held} />
        <EquipmentPanel parent={id} container="equipment" />
      </div>
      <Bonuses />
      <div className="holdings">
        <Section title="Pockets">
          <Grid parent={id} container="pockets" />
        </Section>
        <Section title="Keys">
          <SlotList parent={id} container="keyring" />
        </Section>
        {worn
          .filter((item) => inventory.containers(item.id).length > 0)
          .map((bag) => (
            <Section key={bag.id} title={catalog.definition(bag.kind)?.name}>
              <Containers parent={bag.id} />
            </Section>
          ))}
      </div>
    </Panel>
  );
}
