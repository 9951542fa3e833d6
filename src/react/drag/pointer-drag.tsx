import { AutoScroller, Cursor, PointerActivationConstraints, PointerSensor, PreventSelection } from "@dnd-kit/dom";
import { DragDropProvider, useDragDropManager } from "@dnd-kit/react";
import { type ReactNode, useEffect, useMemo } from "react";
import { useSetting, useUiContext } from "../ui/context.ts";

// The library's feedback cannot turn what it holds, and its announcements know nothing of cells.
const PLUGINS = [AutoScroller.configure({ threshold: 0.08 }), Cursor, PreventSelection];

/** Ends the library's gesture, with its cursor and its scrolling, when the drag ends before the pointer lets go. */
function GestureEnd(): ReactNode {
  const [{ drag }, manager] = [useUiContext(), useDragDropManager()];
  useEffect(
    () =>
      drag.state.subscribe(() => {
        if (!drag.state.value) manager?.actions.stop({ canceled: true });
      }),
    [drag, manager],
  );
  return null;
}

/** Feeds the drag library's mouse, pen and touch gestures to the drag. */
export function PointerDrag({ children }: { readonly children: ReactNode }): ReactNode {
  const { ui, drag } = useUiContext();
  const delay = useSetting(({ touchDelayMs = 0 }) => touchDelayMs);
  const sensors = useMemo(() => {
    const { Delay, Distance } = PointerActivationConstraints;
    const activationConstraints = ({ pointerType }: PointerEvent) => [
      pointerType === "touch" && delay > 0 ? new Delay({ value: delay, tolerance: 8 }) : new Distance({ value: 4 }),
    ];
    return [PointerSensor.configure({ activationConstraints })];
  }, [delay]);

  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const onPress = ({ isPrimary }: PointerEvent): void => {
      if (!drag.pointer.value) drag.cancel();
      else if (!isPrimary) drag.rotate();
    };
    window.addEventListener("pointerdown", onPress, options);
    window.addEventListener("scroll", drag.refresh, options);
    const stop = ui.inventory.subscribe(drag.refresh);
    return () => {
      listening.abort();
      stop();
    };
  }, [ui, drag]);

  return (
    <DragDropProvider
      plugins={PLUGINS}
      sensors={sensors}
      onDragStart={({ operation: { source, position } }) => {
        const element = source?.element;
        if (element instanceof HTMLElement) drag.start(element.dataset.itemId ?? "", element, position.initial);
      }}
      onDragMove={({ to }) => to && drag.moveTo(to)}
      onDragEnd={({ canceled, nativeEvent }) => {
        if (canceled || !(nativeEvent instanceof PointerEvent)) drag.cancel();
        else drag.releaseAt({ x: nativeEvent.clientX, y: nativeEvent.clientY });
      }}
    >
      {children}
      <GestureEnd />
    </DragDropProvider>
  );
}
