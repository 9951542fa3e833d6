import { DONE } from "../engine/outcome.ts";
import { defineVerb } from "./define-verb.ts";

export const close = defineVerb({
  name: "close",
  input: (z, f) => z.strictObject({ id: f.name() }),
  actsOn: ({ reads }, { id }) => [reads.opened().find((opened) => opened.id === id)?.bag ?? id],
  handle({ player }, { id }) {
    player.close(id);
    return DONE;
  },
});
