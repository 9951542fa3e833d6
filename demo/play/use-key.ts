import { useEffect, useEffectEvent } from "react";

/** False for a browser's shortcut, a key that is held down, and one that is meant for a field, a menu or a dialog. */
export function isGameKey({ target, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !(repeat || ctrlKey || metaKey || altKey || (target as Element).closest("input, [role=menu], dialog"));
}

export function useKey(code: string, onPress: () => void): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.code === code && isGameKey(event)) onPress();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
