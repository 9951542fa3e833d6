/** Throws if a hook of the game's that must answer at once is async. Its promise could not then end the process. */
export function syncAnswer<T>(hook: string, answer: T): T {
  if (!(answer instanceof Promise)) return answer;
  answer.catch(() => {});
  throw new TypeError(`\`${hook}\` cannot be async.`);
}
