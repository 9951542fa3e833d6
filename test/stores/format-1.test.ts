import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { temporaryFolder } from "../servers/support/clean-up.ts";
import { afterRooms } from "../support/server.ts";
import { assertOpensFormat1 } from "./format-1/assert-opens.ts";

describe("stored format 1", () => {
  it("opens whole from a SQLite file", async () => {
    const path = join(temporaryFolder("format"), "inventory.db");
    copyFileSync(new URL("format-1/stored.sqlite", import.meta.url), path);
    const store = sqliteStore(path);
    afterRooms(() => store.close());
    await assertOpensFormat1(store);
  });
});
