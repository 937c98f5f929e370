// Safari's engine, as WebKitGTK. Puppeteer cannot drive it, so this gives the part of Puppeteer's
// interface that the tests use, over WebDriver. Every session is private, like Safari's private window.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { findWebKit } from "../../scripts/browser.ts";
import { intercept } from "./server.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const KEYS = { Tab: "\uE004", Enter: "\uE007", Escape: "\uE00C", Space: " ", Delete: "\uE017" };

async function until(what, attempt, timeout) {
  const deadline = Date.now() + timeout;
  for (let cause; ; await pause(50)) {
    const result = await attempt().catch((error) => {
      cause = error;
    });
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Never happened: ${what}`, { cause });
  }
}

/** The body of a function that runs a function, an expression or statements, as Puppeteer does. */
function bodyOf(code) {
  if (typeof code === "function") return `return (${code})(...arguments);`;
  try {
    new Function(`return (${code}\n);`);
    return `return (${code}\n);`;
  } catch {
    return code;
  }
}

/** Runs first in every document. The errors outlive a reload, until the test collects them. */
function recordErrors() {
  const record = (message) => {
    sessionStorage.pageErrors = `${sessionStorage.pageErrors ?? ""}${message}\0`;
  };
  addEventListener("error", ({ message }) => record(message));
  addEventListener("unhandledrejection", ({ reason }) => record(reason?.message ?? reason));
}

class Element {
  constructor(page, reference) {
    Object.assign(this, { page, reference, path: `element/${reference[ELEMENT]}` });
  }
  toJSON = () => this.reference;
  evaluate = (code, ...args) => this.page.evaluate(code, this, ...args);
  click = () => this.page.send(`${this.path}/click`, {});
  type = (text) => this.page.send(`${this.path}/value`, { text });
  uploadFile = (...paths) => this.type(paths.map((path) => resolve(path)).join("\n"));
}

class Page extends EventEmitter {
  #timeout = 30_000;
  preludes = [`(${recordErrors})()`];

  constructor(context, handle) {
    super();
    Object.assign(this, { context, handle });
  }

  send = (path, body, method) => this.context.sendTo(this.handle, path, body, method);
  browserContext = () => this.context;
  bringToFront = () => this.send("window", { handle: this.handle });
  setViewport = ({ width, height }) => this.send("window/rect", { width, height });
  setDefaultTimeout(milliseconds) {
    this.#timeout = milliseconds;
  }

  async evaluateOnNewDocument(code, ...args) {
    this.preludes.push(`(function () { ${bodyOf(code)}\n})(...${JSON.stringify(args)})`);
  }

  #navigate(path, body) {
    this.context.browser.navigating = this;
    return this.send(path, body);
  }
  goto = (url) => this.#navigate("url", { url });
  reload = () => this.#navigate("refresh", {});

  async evaluate(code, ...args) {
    const script = `const done = [].pop.call(arguments);
      (async function () { ${bodyOf(code)}\n}).apply(window, arguments).then(
        (value) => done(JSON.stringify({ value })),
      ).catch((error) => done(JSON.stringify({ error: String(error) })));`;
    const { value, error } = JSON.parse(await this.send("execute/async", { script, args }));
    if (error) throw new Error(error);
    return value;
  }

  async $$(selector) {
    const found = await this.send("elements", { using: "css selector", value: selector });
    return found.map((reference) => new Element(this, reference));
  }
  $ = async (selector) => (await this.$$(selector))[0] ?? null;

  #withMatch(query, selector, code, args) {
    const match = `document.${query}(${JSON.stringify(selector)})`;
    const given = query === "querySelector" ? match : `[...${match}]`;
    return this.evaluate(`(${code})(${given}, ...arguments)`, ...args);
  }
  $eval = (selector, code, ...args) => this.#withMatch("querySelector", selector, code, args);
  $$eval = (selector, code, ...args) => this.#withMatch("querySelectorAll", selector, code, args);

  waitForFunction(code, { timeout = this.#timeout } = {}, ...args) {
    const holds = `(async function () { ${bodyOf(code)}\n})(...arguments).then(Boolean)`;
    return until(code, () => this.evaluate(holds, ...args), timeout);
  }

  waitForSelector(selector, { hidden, timeout = this.#timeout } = {}) {
    const gone = () => this.$eval(selector, (element) => !element?.getClientRects().length);
    return until(selector, hidden ? gone : () => this.$(selector), timeout);
  }

  locator(selector) {
    const usable = async () => {
      const element = await this.$(selector);
      const isReady = await element?.evaluate((found) => {
        found.scrollIntoView({ block: "center", behavior: "instant" });
        return !found.disabled && found.getClientRects().length > 0;
      });
      return isReady && element;
    };
    const act = (action) =>
      until(selector, () => usable().then((found) => found && action(found)), this.#timeout);
    return {
      click: () => act((element) => element.click().then(() => true)),
      fill: (value) => act(() => this.select(selector, value).then(() => true)),
    };
  }
  click = (selector) => this.locator(selector).click();
  focus = (selector) => this.$eval(selector, (element) => element.focus());
  type = async (selector, text) => (await this.$(selector)).type(text);

  select = (selector, value) =>
    this.$eval(
      selector,
      (control, chosen) => {
        control.value = chosen;
        for (const type of ["input", "change"])
          control.dispatchEvent(new Event(type, { bubbles: true }));
      },
      value,
    );

  keyboard = {
    type: (text) => {
      const actions = [...text].flatMap((value) =>
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      );
      return this.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    press: (key) => this.keyboard.type(KEYS[key] ?? key),
  };

  async reportErrors() {
    const recorded = await this.evaluate("sessionStorage.pageErrors").catch(() => "");
    for (const message of recorded?.split("\0").slice(0, -1) ?? [])
      this.emit("pageerror", new Error(message));
  }

  async close() {
    await this.reportErrors();
    this.context.pages.delete(this);
    await this.send("window", undefined, "DELETE");
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** One driver and one browser process, with storage of its own. */
class Context {
  pages = new Set();
  #driver;
  #address;
  #unusedWindow;
  #currentWindow;
  #turn = Promise.resolve();

  async start(browser) {
    this.browser = browser;
    const { driver, binary } = findWebKit();
    const port = await freePort();
    const env = { ...process.env, DISPLAY: browser.display, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    this.#driver = spawn(driver, [`--port=${port}`], { env, stdio: "ignore" });
    this.#address = `http://127.0.0.1:${port}`;
    await until("WebKit's driver answers", () => this.#send("status"), 60_000);
    const alwaysMatch = {
      unhandledPromptBehavior: "accept",
      timeouts: { script: 600_000 },
      "webkitgtk:browserOptions": { binary, args: ["--automation"] },
    };
    const { sessionId } = await this.#send("session", { capabilities: { alwaysMatch } });
    this.#address += `/session/${sessionId}`;
    this.#unusedWindow = await this.#send("window");
  }

  async #send(path, body, method = body ? "POST" : "GET") {
    const address = path ? `${this.#address}/${path}` : this.#address;
    const response = await fetch(address, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error} ${value.message}`);
    return value;
  }

  /** WebDriver talks to one window at a time, so commands take turns. */
  sendTo(handle, ...command) {
    const result = this.#turn.then(async () => {
      if (handle !== this.#currentWindow) await this.#send("window", { handle });
      this.#currentWindow = handle;
      return this.#send(...command);
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async newPage() {
    const [other] = this.pages;
    const handle = this.#unusedWindow ?? (await other.send("window/new", { type: "tab" })).handle;
    this.#unusedWindow = undefined;
    const page = new Page(this, handle);
    this.pages.add(page);
    await page.setViewport({ width: 1360, height: 900 });
    return page;
  }

  async close() {
    this.browser.contexts.delete(this);
    for (const page of this.pages) await page.reportErrors();
    await this.#send("", undefined, "DELETE").catch(() => {});
    this.#driver?.kill();
  }
}

/** WebDriver cannot run a script before a page's own, so the pages of `server` ask for one. */
function servePreludes(server, browser) {
  const tag = '<script src="/prelude.js"></script>';
  intercept(server, /^\/prelude\.js$/, (_, response) =>
    response
      .writeHead(200, { "content-type": "text/javascript", "cache-control": "no-store" })
      .end(browser.navigating.preludes.join(";\n")),
  );
  intercept(server, /(\/|\.html)(\?(?!unchanged).*)?$/, async ({ url }, response) => {
    const original = `http://127.0.0.1:${server.address().port}${url.split("?")[0]}?unchanged`;
    try {
      const page = await fetch(original);
      const html = (await page.text()).replace(/<head>|(?=<script)/, `$&${tag}`);
      response.writeHead(page.status, { "content-type": "text/html; charset=utf-8" }).end(html);
    } catch {
      response.destroy();
    }
  });
}

/** Starts a virtual screen, on which each context is a browser. Its pages come from `server`. */
export async function launchWebKit(server) {
  const options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"];
  const screen = spawn(findWebKit().screen, options, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(screen.stdout, "data");
  const browser = {
    display: `:${String(number).trim()}`,
    contexts: new Set(),
    async createBrowserContext() {
      const context = new Context();
      browser.contexts.add(context);
      await context.start(browser);
      return context;
    },
    newPage: async () => (await browser.createBrowserContext()).newPage(),
    async close() {
      for (const context of browser.contexts) await context.close();
      screen.kill();
    },
  };
  servePreludes(server, browser);
  return browser;
}
