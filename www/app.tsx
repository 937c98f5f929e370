import { LearnView } from "./learn/view.tsx";
import { OfflineStatus } from "./offline/offline-status.tsx";
import { UpdateNotice } from "./offline/update-notice.tsx";
import { view } from "./route.ts";
import { busy } from "./status.ts";
import { guardDoubleClicks } from "./ui/double-click.ts";
import { keepFocus } from "./ui/focus.ts";
import { lazyView } from "./ui/lazy.tsx";
import { Toasts } from "./ui/toasts.tsx";

guardDoubleClicks();
keepFocus();

const TeachView = lazyView(async () => (await import("./teach/view.tsx")).TeachView);

const TABS = [
  ["learn", "Learn"],
  ["teach", "Teach"],
] as const;

export function App() {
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
        <p class="status" data-testid="status" data-state={busy.value ? "busy" : "idle"}>
          <span>{busy.value ? "Working on this device" : "No photo leaves this device"}</span>
        </p>
      </header>
      <main>{view.value === "learn" ? <LearnView /> : <TeachView />}</main>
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
