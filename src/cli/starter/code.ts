import { randomUUID } from "node:crypto";

const CONFIG = `// The game's rooms and the colyseus-inventory command both import this.
import { loadCatalogSync } from "colyseus-inventory";
import { sqliteStore } from "colyseus-inventory/sqlite";

export const catalog = loadCatalogSync(new URL("definitions", import.meta.url));
export const store = sqliteStore(new URL("inventory.db", import.meta.url));
`;

const room = (extension: string): string => `import { schema } from "@colyseus/schema";
import { type Client, definePlugins, Room } from "colyseus";
import { InventoryPlugin, inventoryField } from "colyseus-inventory";
import { guestId } from "colyseus-inventory/rooms";
import { catalog, store } from "./inventory.config.${extension}";

const State = schema({ inventory: inventoryField() });

export class InventoryRoom extends Room {
  override state = new State();
  override plugins = definePlugins([
    new InventoryPlugin({
      catalog,
      store,
      template: "player",
      // Whoever knows a secret is that player. Once onAuth returns an account's { id }, remove this line.
      owner: (_client, { secret }) => guestId(secret),
      // Everybody stands at 0,0 until position returns where your game has them. Each room gets a fresh world.
      world: { save: false, position: () => ({ x: 0, y: 0 }), reach: 2, sight: 30 },
    }),
  ]);

  override onJoin(_client: Client, { secret }: { secret: string }) {
    console.log(\`A player joined. See their items with: npx colyseus-inventory inspect \${guestId(secret)}\`);
  }
}
`;

const server = (extension: string): string => `import { Server } from "colyseus";
import { InventoryRoom } from "./inventory-room.${extension}";

const port = Number(process.env.PORT ?? 2567);
const server = new Server({ greet: false });
server.define("inventory", InventoryRoom);
await server.listen(port, "127.0.0.1");
console.log(\`Listening on ws://127.0.0.1:\${port}\`);
`;

const client =
  (): string => `// Joins, empties the crate, and lists what the player has. A real client makes a secret of its own, and keeps it.
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";

const client = new Client(\`ws://127.0.0.1:\${process.env.PORT ?? 2567}\`);
const room = await client.joinOrCreate("inventory", { secret: "${randomUUID()}" });
const inventory = await connectInventory(room);

const crate = await inventory.open("supply-crate");
if (crate.ok) await inventory.moveAll({ parent: crate.value }, { parent: inventory.id });
for (const { kind, quantity } of inventory.items(inventory.id)) console.log(quantity, kind);
await room.leave();
`;

/** By path. */
export function starterCode(extension: string): Record<string, string> {
  return {
    [`inventory.config.${extension}`]: CONFIG,
    [`inventory-room.${extension}`]: room(extension),
    [`inventory-server.${extension}`]: server(extension),
    [`inventory-client.${extension}`]: client(),
  };
}
