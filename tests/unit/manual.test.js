import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { marked } from "marked";
import { anchorOf } from "../../www/learn/ideas/heading-anchor.ts";

const MANUAL = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

function tokensOf(file, type) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(file, "utf8")), (token) => found.push(token));
  return found.filter((token) => token.type === type);
}

const linksIn = (file) =>
  tokensOf(file, "link")
    .filter(({ href }) => !/^https?:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split("#");
      return { file, target: path ? join(dirname(file), path) : file, anchor };
    });

test("every link in the docs leads to a file, and to a heading if it names one", () => {
  const leadsSomewhere = ({ target, anchor }) =>
    existsSync(target) &&
    (!anchor || tokensOf(target, "heading").some(({ text }) => anchorOf(text) === anchor));
  const links = ["README.md", "CHANGELOG.md", "data/README.md", ...MANUAL].flatMap(linksIn);
  assert.deepEqual(
    links.filter((link) => !leadsSomewhere(link)),
    [],
  );
});

test("the README lists every page of the manual", () => {
  const listed = linksIn("README.md").map(({ target }) => target);
  assert.deepEqual(
    MANUAL.filter((page) => !listed.includes(page)),
    [],
  );
});
