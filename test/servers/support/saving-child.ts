// A game process in miniature: it takes ALICE, says so, and makes one save when its parent sends a number of items.
import { once } from "node:events";
import { ALICE, item, range, roomHolding } from "../../../src/testing/contract/fixtures.ts";
import { openStore } from "./stores.ts";

const { store } = await openStore(JSON.parse(process.argv[2] as string));
const room = await roomHolding(store, ALICE);
// A store that only the garbage collector could free must keep its lock.
globalThis.gc?.();
process.once("disconnect", () => process.exit());
process.send?.(room.name);
const [count] = await once(process, "message");
const save = room.build(1, { inserted: range(count).map((index) => item(`i${index}`)) });
let result: unknown;
while (!result) result = await store.save(save).catch(() => undefined);
process.send?.(result);
