import { savingSuites } from "../../saving/suites.ts";
import { afterRooms } from "../../support/server.ts";
import { freshStoreConfig, openStore, STORE_NAMES } from "../support/stores.ts";

for (const name of STORE_NAMES) {
  savingSuites(name, async () => {
    const { store, close } = await openStore(await freshStoreConfig(name));
    afterRooms(close);
    // The first call makes the tables, which can take longer than a test's short time limits allow.
    await store.findHold("any");
    return store;
  });
}
