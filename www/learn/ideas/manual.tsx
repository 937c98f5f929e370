// The pages of docs/, read inside the page, so that they are there offline too.
import { useSignal } from "@preact/signals";
import { marked } from "marked";
import "./manual.css";

const PAGES = import.meta.glob<string>("../../../docs/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

const pathOf = (address: string) => `../../../docs/${address.replace(/#.*/, "")}`;

/** Links to files of the repository lead nowhere from here, so only their words are kept. */
const htmlOf = (markdown: string) =>
  marked.parse(
    markdown.replaceAll(/!?\[([^\]]*)\]\((?!https:)([^)]+)\)/g, (link, words, address) =>
      pathOf(address) in PAGES ? link : words,
    ),
    { async: false },
  );

export function Manual() {
  const page = useSignal(pathOf("learn.md"));
  function follow(event: MouseEvent) {
    const target = pathOf((event.target as Element).closest("a")?.getAttribute("href") ?? "");
    if (!(target in PAGES)) return;
    event.preventDefault();
    page.value = target;
    (event.currentTarget as Element).closest("dialog")?.scrollTo(0, 0);
  }
  return (
    <>
      <select
        aria-label="Page"
        value={page.value}
        onChange={({ currentTarget }) => (page.value = currentTarget.value)}
      >
        {Object.entries(PAGES).map(([path, markdown]) => (
          <option key={path} value={path}>
            {/^# (.+)/m.exec(markdown)?.[1]}
          </option>
        ))}
      </select>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link inside it makes a click */}
      <article
        class="manual"
        onClick={follow}
        dangerouslySetInnerHTML={{ __html: htmlOf(PAGES[page.value] ?? "") }}
      />
    </>
  );
}
