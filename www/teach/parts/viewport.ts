import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** An element's inner width, kept up to date. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    // A frame later: the width sets the element's height, which WebKit would report as a loop.
    const observer = new ResizeObserver(([entry]) =>
      requestAnimationFrame(() => setWidth(entry?.contentRect.width ?? 0)),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}

/** Whether an element is on screen, or within half a screen of it. */
export function useNearScreen(element: RefObject<HTMLElement | null>): boolean {
  const [near, setNear] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setNear(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin: "50% 0px" },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return near;
}

/** A ref whose element scrolls into view whenever `cause` becomes something new and truthy. */
export function useScrollTo<Target extends HTMLElement>(cause: unknown): RefObject<Target | null> {
  const element = useRef<Target>(null);
  useLayoutEffect(() => {
    if (cause) element.current?.scrollIntoView({ block: "nearest" });
  }, [cause]);
  return element;
}
