import type { Client, Room } from "colyseus";

/** Counts the bytes of the messages that a room sends to its clients, present and future, by their first byte. */
export function countSent(
  room: Room,
  wanted: (client: Client) => boolean = () => true,
): { take(...codes: number[]): number } {
  const bytes = new Map<number, number>();
  const watch = (client: Client): void => {
    if (!wanted(client)) return;
    const { raw } = client;
    client.raw = (data, ...rest) => {
      bytes.set(data[0] as number, (bytes.get(data[0] as number) ?? 0) + data.length);
      return raw.call(client, data, ...rest);
    };
  };
  room.clients.forEach(watch);
  const { push } = room.clients;
  room.clients.push = (...clients) => {
    clients.forEach(watch);
    return push.apply(room.clients, clients);
  };
  return {
    /** The bytes since the last call, of the messages with these codes or else of all. */
    take(...codes) {
      const counted = [...bytes].filter(([code]) => codes.length === 0 || codes.includes(code));
      bytes.clear();
      return counted.reduce((sum, [, count]) => sum + count, 0);
    },
  };
}
