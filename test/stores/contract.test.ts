import { join } from "node:path";
import { memoryStore } from "colyseus-inventory";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { storeContract } from "colyseus-inventory/testing";
import { temporaryFolder } from "../servers/support/clean-up.ts";

describe("the store contract on memoryStore", () => {
  for (const { name, run } of storeContract(memoryStore)) it(name, run);
});

describe("the store contract on sqliteStore", () => {
  const create = () => sqliteStore(join(temporaryFolder("sqlite"), "inventory.db"));
  for (const { name, run } of storeContract(create, (store) => store.close())) it(name, run);
});
