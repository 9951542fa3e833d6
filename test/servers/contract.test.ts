import { storeContract } from "colyseus-inventory/testing";
import { freshStoreConfig, openStore } from "./support/stores.ts";

for (const storeName of ["postgres", "mongodb"] as const) {
  describe(`the store contract on ${storeName}`, () => {
    const create = async () => {
      const { store, close } = await openStore(await freshStoreConfig(storeName));
      return { ...store, close };
    };
    for (const { name, run } of storeContract(create, (store) => store.close())) it(name, run);
  });
}
