import type { Item, Refusal } from "colyseus-inventory/client";
import { DropZone, InboxPanel, ItemTile, useInventorySelector } from "colyseus-inventory/react";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useGame } from "../play/game.ts";
import { toast, toastRefusal } from "../play/toasts.ts";
import { itemName } from "../play/words.ts";

const NOT_OWN: Refusal = { ok: false, code: "vetoed", message: "Take it first" };

/** What has come for the player, and a form to send a parcel. */
export function Mailbox(): ReactNode {
  const { inventory, sessionId } = useGame();
  const { [sessionId]: address, ...others } = useInventorySelector(
    () => inventory.moduleState("island/post") as Record<string, string>,
  );
  return (
    <div className="post">
      <p>
        Your address is <b>{address ?? "…"}</b>
      </p>
      <InboxPanel />
      <ParcelForm suggestions={Object.values(others)} />
    </div>
  );
}

function ParcelForm({ suggestions }: { readonly suggestions: readonly string[] }): ReactNode {
  const { inventory } = useGame();
  // Items stay in the inventory until they are sent, so one that is used up meanwhile drops out.
  const [ids, setIds] = useState<readonly string[]>([]);
  const items = useInventorySelector(() => inventory.items(inventory.id).filter(({ id }) => ids.includes(id)));
  const sending = useInventorySelector(() => inventory.pending().some(({ verb }) => verb === "send"));
  const check = ({ id }: Item) => (inventory.inventoryOf(id)?.id === inventory.id ? undefined : NOT_OWN);

  const send = async (event: SubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    const { to, note } = Object.fromEntries(new FormData(form)) as { to: string; note: string };
    const outcome = await inventory.send(
      items.map(({ id }) => id),
      to,
      { note },
    );
    if (!outcome.ok)
      return outcome.code === "not_found" ? toast("Nobody has that address", "bad") : toastRefusal(outcome);
    toast(`Sent to ${to}`);
    form.reset();
    setIds([]);
  };
  return (
    <form aria-label="Send a parcel" onSubmit={send}>
      <h3>Send a parcel</h3>
      <input
        name="to"
        aria-label="To"
        placeholder="To: their address"
        list="addresses"
        autoComplete="off"
        maxLength={40}
        required
      />
      <datalist id="addresses">
        {suggestions.map((address) => (
          <option key={address} value={address} />
        ))}
      </datalist>
      <input name="note" aria-label="Note" placeholder="A note" autoComplete="off" maxLength={500} />
      <DropZone label="Put it in the parcel" check={check} onDrop={({ id }) => setIds([...ids, id])}>
        {items.map((item) => (
          <span key={item.id}>
            <ItemTile item={item} />
            <button
              type="button"
              className="inventory-button"
              aria-label={`Take back ${itemName(inventory.catalog, item)}`}
              onClick={() => setIds(ids.filter((id) => id !== item.id))}
            >
              ×
            </button>
          </span>
        ))}
        {items.length === 0 && "Drag items here."}
      </DropZone>
      <button type="submit" className="inventory-button" disabled={items.length === 0 || sending}>
        Send
      </button>
    </form>
  );
}
