// One gesture does one thing. When a click changes the page, the second half of a double click or
// tap must not press whatever has slid under the pointer. A control may always be pressed again.
//
// Two attributes adjust this. `data-once` is for a control that a double click presses once, such
// as a toggle. `data-rapid` is for controls that are meant to be pressed in quick succession: there,
// only what the system itself counts as a double click is held back.

const CONTROLS = "button, a, input, select, summary, [role=option]";
/** For taps, which not every browser counts. Nobody reads a new control and presses it sooner. */
const DOUBLE_MS = 400;
/** A finger lands this far from where it was. */
const NEAR_PX = 32;

let first: { control: Element; x: number; y: number; time: number } | undefined;
let keyTarget: EventTarget | null = null;

function controlAt(target: EventTarget | null): Element | undefined {
  if (!(target instanceof Element)) return undefined;
  return target.closest("label") ?? target.closest(CONTROLS) ?? undefined;
}

function isSecondHalf({ target, detail, clientX, clientY, timeStamp }: MouseEvent): boolean {
  if (!first || Math.hypot(clientX - first.x, clientY - first.y) > NEAR_PX) return false;
  const control = controlAt(target);
  const isDouble = detail === 2;
  if (control === first.control) return isDouble && control.hasAttribute("data-once");
  const isQuick = timeStamp - first.time < DOUBLE_MS && !control?.closest("[data-rapid]");
  // If the first control is still in its place, the pointer has moved on to a neighbour.
  const hasSlid = controlAt(document.elementFromPoint(first.x, first.y)) !== first.control;
  return (isDouble || isQuick) && hasSlid;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event: MouseEvent): void {
  // Keys, screen readers and scripts click with a count of zero.
  if (event.detail === 0) return;
  if (isSecondHalf(event)) swallow(event);
  else {
    const control = controlAt(event.target);
    first = control && { control, x: event.clientX, y: event.clientY, time: event.timeStamp };
  }
}

/** A select opens, and the focus moves, before there is any click. */
function onPress(event: MouseEvent): void {
  if (isSecondHalf(event)) swallow(event);
}

/** Enter, held a little too long, must not press the control that the focus has moved to. */
function onKeyDown(event: KeyboardEvent): void {
  if (!event.repeat) keyTarget = event.target;
  else if (event.key === "Enter" && event.target !== keyTarget) swallow(event);
}

export function guardDoubleClicks(): void {
  addEventListener("click", onClick, true);
  addEventListener("pointerdown", onPress, true);
  addEventListener("mousedown", onPress, true);
  addEventListener("keydown", onKeyDown, true);
}
