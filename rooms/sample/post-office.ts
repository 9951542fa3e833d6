// Parcels between players, by public addresses such as "Salty Gull 482". Owner ids stay on the server.
// A game with accounts would look a name up in its own database. Here each address is an empty shared inventory,
// whose state names its owner, so it is found whether they are online or not.
import { defineModule, type ParcelOptions, type Player, type SavedInventories, type Veto } from "colyseus-inventory";
import { MAILBOX } from "./island.ts";
import { nameOf } from "./names.ts";

const recordOf = (address: string): string => `address/${address.trim().toLowerCase()}`;

/** The first address from the player's own number on that is free, or already theirs. */
async function claimAddress(saved: SavedInventories, { owner }: Player, look: number): Promise<string | undefined> {
  for (let number = 100 + (look % 900); ; number++) {
    const address = `${nameOf(look)} ${number}`;
    const claim = await saved.withShared({ name: recordOf(address), template: "address" }, (tx, id) => {
      if (tx.inventoryOf(id)?.state.owner === undefined) tx.setInventoryState(id, { owner });
      return tx.inventoryOf(id)?.state.owner === owner;
    });
    if (!claim.ok) return undefined;
    if (claim.value) return address;
  }
}

export function createPostOffice(saved: SavedInventories) {
  /** By session id. */
  const customers = new Map<string, { player: Player; address: string }>();

  const parcels: ParcelOptions = {
    sender: ({ sessionId }) => customers.get(sessionId)?.address,
    async recipient(_client, to) {
      const record = /^[\w ]+$/.test(to) ? await saved.read({ shared: recordOf(to) }) : undefined;
      return record?.inventoryOf(record.inventories[0] as string)?.state.owner as string | undefined;
    },
  };

  const veto: Veto = ({ verb }, { client }) => {
    if (verb !== "send") return undefined;
    const opened = customers.get(client.sessionId)?.player.opened.values();
    if (!opened) return "You have no address yet.";
    return [...opened].some(({ chest }) => chest === MAILBOX) ? undefined : "Parcels are sent from the mailbox.";
  };

  /** Replicates the address of everybody on the island, by session id. */
  const module = defineModule({
    name: "island/post",
    setup(host) {
      const addresses = host.replicatedMap({ audience: "all" });
      host.on("leave", ({ sessionId }) => {
        customers.delete(sessionId);
        addresses.delete(sessionId);
      });
      return {
        async register(sessionId: string, look: number): Promise<void> {
          const player = host.players.require(sessionId);
          const address = await claimAddress(saved, player, look);
          if (!address || player.ended) return;
          customers.set(sessionId, { player, address });
          addresses.set(sessionId, address);
        },
      };
    },
  });
  return { parcels, veto, module };
}
