import { useRef } from "preact/hooks";

/** A finger that has gone sideways this far is not scrolling the page. */
const SIDEWAYS_PX = 8;

/**
 * Handlers that report a click or a tap, and a drag, but never a finger that scrolls past.
 * The element needs `touch-action: pan-y`.
 */
export function useScrub(onPoint: (event: MouseEvent) => void, { onHover = false } = {}) {
  const touchedAt = useRef(0);
  return {
    onClick: onPoint,
    onPointerDown(event: PointerEvent) {
      touchedAt.current = event.clientX;
      if (event.pointerType === "mouse") onPoint(event);
    },
    onPointerMove(event: PointerEvent) {
      if (event.pointerType === "mouse") return void ((event.buttons || onHover) && onPoint(event));
      if (!event.buttons || Math.abs(event.clientX - touchedAt.current) < SIDEWAYS_PX) return;
      touchedAt.current = Number.NEGATIVE_INFINITY;
      onPoint(event);
    },
  };
}
