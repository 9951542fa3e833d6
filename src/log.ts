import { logger } from "@colyseus/core";

export function logError(what: string, error?: unknown): void {
  logger.error(`colyseus-inventory: ${what}`, ...(error === undefined ? [] : [error]));
}
