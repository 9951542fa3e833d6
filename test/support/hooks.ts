import { recordConsole, takeLogs } from "./logs.ts";
import { cleanUp, stopServer } from "./server.ts";

export const mochaHooks = {
  beforeAll: recordConsole,
  async afterEach() {
    await cleanUp();
    const logs = takeLogs();
    // Unlike a throw, this fails the run without skipping the tests that follow.
    if (logs && this.currentTest.state === "passed") this.test.error(new Error(`It also logged:\n${logs}`));
  },
  afterAll: stopServer,
};
