import { randomUUID } from "node:crypto";
import { posix } from "node:path";

export interface Layout {
  /** Where the starter goes, from the folder of the project's package.json. */
  readonly folder: string;
  /** Where its code goes, from there. */
  readonly source: string;
  readonly extension: string;
  /** The extension by which its files import each other. */
  readonly imported: string;
}

const fromProject = (folder: string, name: string): string =>
  `projectPath(import.meta.url, ${JSON.stringify(posix.join(folder, name))})`;

const config = (folder: string): string => `// The game's rooms and the colyseus-inventory command both import this.
import { isTestRun, loadCatalogSync, memoryStore, projectPath } from "colyseus-inventory";
import { sqliteStore } from "colyseus-inventory/sqlite";

export const catalog = loadCatalogSync(${fromProject(folder, "definitions")});
// Tests must not change saved players.
export const store = isTestRun() ? memoryStore() : sqliteStore(${fromProject(folder, "inventory.db")});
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

export function codePath({ source, extension }: Layout, name: string): string {
  return posix.join(source, `${name}.${extension}`);
}

/** By path. */
export function starterCode(layout: Layout): Record<string, string> {
  return {
    [codePath(layout, "inventory.config")]: config(layout.folder),
    [codePath(layout, "inventory-room")]: room(layout.imported),
    [codePath(layout, "inventory-server")]: server(layout.imported),
    [codePath(layout, "inventory-client")]: client(),
  };
}
