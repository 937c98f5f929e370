import { NOT_LOADED } from "../library/workers/connection.ts";
import { LearnView } from "./learn/view.tsx";
import { OfflineStatus } from "./offline/offline-status.tsx";
import { UpdateNotice } from "./offline/update-notice.tsx";
import { divertModelFiles } from "./photos/incoming.ts";
import { view } from "./route.ts";
import { guardDoubleClicks } from "./ui/double-click.ts";
import { keepFocus } from "./ui/focus.ts";
import { lazyView } from "./ui/lazy.tsx";
import { StatusLight } from "./ui/status-light.tsx";
import { showToast } from "./ui/toast.ts";
import { Toasts } from "./ui/toasts.tsx";

guardDoubleClicks();
keepFocus();

const TeachView = lazyView(async () => (await import("./teach/view.tsx")).TeachView);
const UseView = lazyView(async () => (await import("./use/view.tsx")).UseView);
const VIEWS = { learn: LearnView, teach: TeachView, use: UseView };

divertModelFiles(async (files) => {
  const use = await import("./use/view.tsx").catch(() => undefined);
  if (!use) return showToast({ text: NOT_LOADED, tone: "error" });
  location.hash = "#use";
  return use.takeFiles(files);
});

const TABS = [
  ["learn", "Learn"],
  ["teach", "Teach"],
  ["use", "Use"],
] as const;

export function App() {
  const View = VIEWS[view.value];
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#learn">
          <img src="./icon.svg" alt="" width="28" height="28" />
          Whisker
        </a>
        <nav aria-label="Views">
          {TABS.map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={view.value === name ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <StatusLight />
      </header>
      <main>
        <View />
      </main>
      <footer class="colophon row spread fine">
        <OfflineStatus />
        <a href="./notices.txt" target="_blank" rel="noopener" data-testid="notices">
          Licences and credits
        </a>
      </footer>
      <Toasts />
      <UpdateNotice />
    </>
  );
}
