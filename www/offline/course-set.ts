// The course set's place in the offline store. The page fills it, and the service worker reads it.
import course from "../../data/course.json" with { type: "json" };
import { DownloadError, Transfer } from "../../library/photos/body.ts";

export const COURSE_SET = new URL(`data/${course.converted.name}`, location.href).href;
const CACHE = "whisker-data";

const stored = () => caches.match(COURSE_SET, { cacheName: CACHE }).catch(() => undefined);

async function storedWhole(): Promise<Blob | undefined> {
  const set = await (await stored())?.blob();
  return set?.size === course.converted.bytes ? set : undefined;
}

/** Stores the set, or the fact that this site has none. Rejects while neither is known. */
export async function keepCourseSet(): Promise<void> {
  if (await storedWhole()) return;
  const cache = await caches.open(CACHE);
  try {
    await cache.put(COURSE_SET, new Response(await new Transfer(COURSE_SET).file));
  } catch (error) {
    if (error instanceof DownloadError && error.kind === "absent")
      await cache.put(COURSE_SET, new Response(null, { status: 404 }));
    else if ((await stored())?.status !== 404) throw error;
  }
}

/** The set never changes, so a whole copy needs no network. Any failure is the page's to tell. */
export async function courseSetResponse({ request }: { request: Request }): Promise<Response> {
  const set = await storedWhole();
  if (set) return new Response(set);
  try {
    return await fetch(request);
  } catch {
    // Offline, a site that never had the set says so as it does online.
    const known = await stored();
    return known?.status === 404 ? known : Response.error();
  }
}
