import { defineModule } from "../../server/host/module.ts";
import { craft } from "./craft.ts";

/** Lets players craft the catalog's recipes, at their stations. */
export const craftingModule = defineModule({ name: "crafting", verbs: [craft], setup() {} });
