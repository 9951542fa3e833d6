import { once } from "node:events";
import { connect, createServer } from "node:net";
import { inflateRawSync } from "node:zlib";

const GZIP_HEADER = Buffer.from("1f8b080000000000", "hex");

/** With the text of a compressed catalog added, so that a search for a secret goes through that too. */
function readable(bytes: Buffer) {
  const at = bytes.indexOf(GZIP_HEADER);
  return at < 0 ? bytes : Buffer.concat([bytes, inflateRawSync(bytes.subarray(at + 10))]);
}

/** A TCP relay for one client, which records what the server sends and can lose it or cut the line. */
export async function openWire(serverPort: number) {
  const sockets = new Set();
  const chunks: Buffer[] = [];
  const wire = {
    url: "",
    /** While true, that direction's bytes vanish. */
    loseDown: false,
    loseUp: false,
    /** While true, new connections lose nothing, as on another network. */
    spareNew: false,
    /** While true, new connections are closed at once. */
    refuseNew: false,
    /** How long bytes take in each direction. Set it while the line is quiet. */
    delayMs: 0,
    /** While set, new connections wait for it. */
    barrier: undefined,
    nextConnection: () => once(relay, "connection"),
    received: () => readable(Buffer.concat(chunks)),
    bytesReceived: () => Buffer.concat(chunks).length,
    bytesSent: 0,
    forget: () => void chunks.splice(0),
    /** Holds back all bytes and new connections, until the function that it returns is called. */
    stall() {
      const { promise, resolve } = Promise.withResolvers();
      wire.barrier = promise;
      for (const socket of sockets) socket.pause();
      return () => {
        resolve(undefined);
        for (const socket of sockets) socket.resume();
      };
    },
    cut() {
      for (const socket of sockets) socket.destroy();
      wire.loseDown = wire.loseUp = false;
    },
    close() {
      relay.close();
      wire.cut();
    },
  };
  const pass = (to, chunk) => (wire.delayMs ? setTimeout(() => to.write(chunk), wire.delayMs) : to.write(chunk));
  const relay = createServer({ noDelay: true }, async (near) => {
    near.on("error", () => {});
    if (wire.refuseNew) return void near.destroy();
    const spared = wire.spareNew;
    await wire.barrier;
    const far = connect({ port: serverPort, host: "127.0.0.1", noDelay: true });
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket);
      socket.on("error", () => {});
      socket.on("close", () => sockets.delete(socket) && other.end());
    }
    near.on("data", (chunk) => {
      wire.bytesSent += chunk.length;
      if (spared || !wire.loseUp) pass(far, chunk);
    });
    far.on("data", (chunk) => chunks.push(chunk) && ((wire.loseDown && !spared) || pass(near, chunk)));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  wire.url = `ws://127.0.0.1:${relay.address().port}`;
  return wire;
}
