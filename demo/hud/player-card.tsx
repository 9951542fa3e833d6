import { useInbox, useInventorySelector } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { iconUrl } from "../art/icons.ts";
import { looksOf } from "../art/looks.ts";
import { useGame, useWalkers } from "../play/game.ts";
import { useFavour } from "./shrine.tsx";

const COIN = "money/coin";

export function PlayerCard(): ReactNode {
  const { inventory, sessionId } = useGame();
  const favour = useFavour()[sessionId] ?? 0;
  const look = useWalkers(({ own }) => own?.look ?? 0);
  const health = useWalkers(({ own }) => own?.health ?? 0);
  const coins = useInventorySelector(() => inventory.count(inventory.id, COIN));
  const hasMail = useInbox().items.length > 0;
  return (
    <section className="player-card" aria-label="You">
      <h2>{looksOf(look).name}</h2>
      <span className="coins">
        <img src={iconUrl(inventory.catalog.definition(COIN))} alt="Coins:" />
        {coins}
      </span>
      <label className="health" style={{ backgroundSize: `${health}% 100%` }}>
        <meter min={0} max={100} value={health} aria-label="Health" />
        <span>{health} / 100</span>
      </label>
      <div className="tidings">
        {favour > 0 && <small>{favour} favour</small>}
        {hasMail && <small>Something waits in the mailbox</small>}
      </div>
    </section>
  );
}
