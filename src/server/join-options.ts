/** What a client sent to create or join the room, merged with the room's own defaults. Clients can put anything here. */
export type JoinOptions = Readonly<Record<string, unknown>>;

export type OwnerId = string | number;
