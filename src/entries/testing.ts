// colyseus-inventory/testing: what games use in their own tests.
export { type ContractTest, storeContract } from "../testing/store-contract.ts";
