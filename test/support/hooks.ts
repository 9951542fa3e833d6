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
  // A worker runs this after each file, and Colyseus cannot start again once it has shut down. Mocha ends its workers.
  afterAll: () => (process.env.MOCHA_WORKER_ID === undefined ? stopServer() : undefined),
};
