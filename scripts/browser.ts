import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer, { type Browser, type LaunchOptions } from "puppeteer-core";
import { SetupError } from "./setup/shell.ts";

export type BrowserName = "chromium" | "firefox";

const CANDIDATES = {
  chromium: {
    commands: ["chromium", "chromium-browser", "google-chrome"],
    mac: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    install: { apt: "chromium", brew: "google-chrome" },
  },
  firefox: {
    commands: ["firefox", "firefox-esr"],
    mac: "/Applications/Firefox.app/Contents/MacOS/firefox",
    install: { apt: "firefox-esr", brew: "firefox" },
  },
};

const WEBKIT_FOLDERS = ["webkit2gtk-4.1", "webkitgtk-6.0", "webkit2gtk-4.0"];

const onPath = (command: string): string[] =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, command));

/** WebKitGTK's driver, its browser and a virtual screen, or undefined unless all are installed. */
export function findWebKit(): { driver: string; binary: string; screen: string } | undefined {
  const [driver, screen] = ["WebKitWebDriver", "Xvfb"].map((name) => onPath(name).find(existsSync));
  if (!driver || !screen) return undefined;
  const binary = ["/usr/libexec", ...readdirSync("/usr/lib").map((name) => join("/usr/lib", name))]
    .flatMap((folder) => WEBKIT_FOLDERS.map((name) => join(folder, name, "MiniBrowser")))
    .find(existsSync);
  return binary ? { driver, binary, screen } : undefined;
}

/** The browser's program: from `WHISKER_CHROMIUM` or `WHISKER_FIREFOX`, else from PATH. */
export function findBrowser(name: BrowserName): string {
  const { commands, mac, install } = CANDIDATES[name];
  const setting = `WHISKER_${name.toUpperCase()}`;
  const found = process.env[setting] ?? [...commands.flatMap(onPath), mac].find(existsSync);
  if (found) return found;
  const command =
    process.platform === "darwin"
      ? `brew install --cask ${install.brew}`
      : `sudo apt-get install ${install.apt}`;
  throw new SetupError(
    `The tests need ${name}. Run \`${command}\`, or set ${setting} to its path.`,
  );
}

/** A headless browser with a fake camera that is always allowed. */
export function launchBrowser(name: BrowserName, options: LaunchOptions = {}): Promise<Browser> {
  const chromiumFlags = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    // Otherwise every page would first spend two seconds on the run that Learn starts by itself.
    "--force-prefers-reduced-motion",
    // Chromium will not start as root inside its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({
    browser: name === "firefox" ? "firefox" : "chrome",
    executablePath: findBrowser(name),
    defaultViewport: { width: 1360, height: 900 },
    timeout: 120_000,
    protocolTimeout: 1_200_000,
    ...options,
    args: [...(name === "chromium" ? chromiumFlags : []), ...(options.args ?? [])],
    extraPrefsFirefox: {
      "media.navigator.streams.fake": true,
      "media.navigator.permission.disabled": true,
      "ui.prefersReducedMotion": 1,
      ...options.extraPrefsFirefox,
    },
  });
}
