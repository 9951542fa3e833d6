import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { temporaryFolder } from "../servers/support/clean-up.ts";
import { afterRooms } from "../support/server.ts";
import { assertOpensFormat2 } from "./format-2/play.ts";

describe("stored format 2", () => {
  it("opens whole from a SQLite file", async () => {
    const path = join(temporaryFolder("format"), "inventory.db");
    copyFileSync(new URL("format-2/stored.sqlite", import.meta.url), path);
    const store = sqliteStore(path);
    afterRooms(() => store.close());
    await assertOpensFormat2(store);
  });
});
