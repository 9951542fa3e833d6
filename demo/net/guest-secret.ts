const KEY = "castaway-secrets";
/** A reloaded page's last lock may take a moment to go. */
const RELOAD_WAIT_MS = 1500;

/**
 * The secret that this tab plays as. The browser keeps all of its secrets, and a tab holds a lock on the one that it
 * uses. So a reload or a later visit is the same player, and a second tab is another.
 */
export async function claimSecret(): Promise<string> {
  const last = sessionStorage.getItem(KEY);
  // Locks exist only on HTTPS and on loopback. Elsewhere a player lasts as long as their tab.
  const secret = navigator.locks ? await claimFree(last) : (last ?? newSecret());
  sessionStorage.setItem(KEY, secret);
  return secret;
}

async function claimFree(last: string | null): Promise<string> {
  if (last && (await lock(last, { signal: AbortSignal.timeout(RELOAD_WAIT_MS) }))) return last;
  return navigator.locks.request(KEY, async () => {
    const known = localStorage.getItem(KEY)?.split(" ") ?? [];
    for (const secret of known) if (await lock(secret, { ifAvailable: true })) return secret;
    const secret = newSecret();
    localStorage.setItem(KEY, [...known, secret].join(" "));
    await lock(secret, {});
    return secret;
  });
}

/** Holds the lock until the page goes. */
function lock(secret: string, options: LockOptions): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = (granted: Lock | null): Promise<never> | undefined => {
      resolve(granted !== null);
      return granted ? new Promise(() => {}) : undefined;
    };
    navigator.locks.request(`${KEY} ${secret}`, options, hold).catch(() => resolve(false));
  });
}

function newSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
