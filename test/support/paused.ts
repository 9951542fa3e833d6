/** A `patchRate` that holds all patches back. With none, the plugin would send its own. */
export const PAUSED = 2 ** 30;
