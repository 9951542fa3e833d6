import { DONE } from "../engine/outcome.ts";
import { defineVerb } from "./define-verb.ts";

export const cancel = defineVerb({
  name: "cancel",
  handle({ player }) {
    player.abort("The player cancelled it.");
    return DONE;
  },
});
