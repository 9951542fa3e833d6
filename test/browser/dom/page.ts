// A page with no framework: a canvas, and the interface over it. The test mounts it.
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";
import { mountInventory } from "colyseus-inventory/dom";

const query = new URLSearchParams(location.search);
const room = await new Client(query.get("server") ?? "").joinById(query.get("room") ?? "");
const inventory = await connectInventory(room, { predict: true, silenceMs: Number(query.get("silenceMs")) });
Object.assign(window, { room, inventory, mountInventory });
