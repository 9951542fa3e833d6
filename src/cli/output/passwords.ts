/** Up to the last "@", as a password that was not URL-encoded may hold one. */
const IN_URL = /(:\/+[^:\s]*:)\S*@/g;
const AS_SETTING = /(password=)[^&\s]*/gi;

/**
 * Hides what looks like a password in a message. Those in `given`, the arguments and the store's variable, are found
 * even if they have spaces.
 */
export function hidePasswords(text: string, given: readonly string[]): string {
  const known = given.flatMap((each) => each.match(/:\/+[^:]*(:.+@)/s)?.[1] ?? []);
  const hidden = known.reduce((rest, password) => rest.replaceAll(password, ":***@"), text);
  return hidden
    .replace(/\S+/g, (word) => (word.includes("@") ? word.replace(IN_URL, "$1***@") : word))
    .replace(AS_SETTING, "$1***");
}
