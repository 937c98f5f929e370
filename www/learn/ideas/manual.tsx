// The pages of docs/, read inside the page, so that they are there offline too.
import { useSignal } from "@preact/signals";
import { marked } from "marked";
import { useLayoutEffect, useRef } from "preact/hooks";
import { anchorOf } from "./heading-anchor.ts";
import "./manual.css";

const PAGES = import.meta.glob<string>("../../../docs/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

const pathOf = (address: string) => `../../../docs/${address.replace(/#.*/, "")}`;

/** In reading order. All other pages are reference. */
const GUIDES = "start learn teach layouts labelling report use browsers offline limits"
  .split(" ")
  .map((name) => pathOf(`${name}.md`));
const CONTENTS = {
  Guides: GUIDES,
  "For programmers": Object.keys(PAGES).filter((path) => !GUIDES.includes(path)),
};

/** Links to files of the repository lead nowhere from here, so only their words are kept. */
const htmlOf = (markdown: string) =>
  marked.parse(
    markdown.replaceAll(/!?\[([^\]]*)\]\((?!https:|#)([^)]+)\)/g, (link, words, address) =>
      pathOf(address) in PAGES ? link : words,
    ),
    { async: false },
  );

export function Manual() {
  const place = useSignal<{ page: string; anchor?: string }>({ page: pathOf("start.md") });
  const article = useRef<HTMLElement>(null);
  const { page, anchor } = place.value;
  useLayoutEffect(() => {
    const headings = [...(article.current?.querySelectorAll("h2, h3") ?? [])];
    const heading = headings.find(({ textContent }) => anchorOf(textContent ?? "") === anchor);
    if (heading) heading.scrollIntoView();
    else article.current?.closest("dialog")?.scrollTo(0, 0);
  }, [place.value]);

  function follow(event: MouseEvent) {
    const address = (event.target as Element).closest("a")?.getAttribute("href") ?? "";
    const target = address.startsWith("#") ? page : pathOf(address);
    if (!(target in PAGES)) return;
    event.preventDefault();
    place.value = { page: target, anchor: address.split("#")[1] };
  }
  return (
    <>
      <select
        aria-label="Page"
        value={page}
        onChange={({ currentTarget }) => (place.value = { page: currentTarget.value })}
      >
        {Object.entries(CONTENTS).map(([title, paths]) => (
          <optgroup key={title} label={title}>
            {paths.map((path) => (
              <option key={path} value={path}>
                {/^# (.+)/m.exec(PAGES[path] ?? "")?.[1]}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link inside it makes a click */}
      <article
        ref={article}
        class="manual"
        onClick={follow}
        dangerouslySetInnerHTML={{ __html: htmlOf(PAGES[page] ?? "") }}
      />
    </>
  );
}
