import { cleanUp } from "./clean-up.ts";

export const mochaGlobalTeardown = cleanUp;
