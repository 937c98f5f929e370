/**
 * When the focused element is removed, browsers drop the focus to the body, and a keyboard or a
 * screen reader loses its place. This hands it to the nearest element around it that remains.
 */
export function keepFocus(): void {
  let path: EventTarget[] = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath();
  });
  // A press on the bare page gives the focus up on purpose.
  addEventListener("mousedown", ({ target }) => {
    if (path[0] instanceof Node && !path[0].contains(target as Node)) path = [];
  });
  new MutationObserver((changes) => {
    if (path.length === 0 || document.activeElement !== document.body) return;
    const isLost = changes.some(({ removedNodes }) =>
      Array.from(removedNodes).some((node) => path.includes(node)),
    );
    const heir = isLost && path.find((each) => each instanceof HTMLElement && each.isConnected);
    if (!(heir instanceof HTMLElement)) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
