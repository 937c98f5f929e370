import { createLogger, defineConfig } from "vite";
import { publishNotices } from "./scripts/notices/write.ts";
import { TARGET, WORKERS } from "./scripts/setup/browsers.ts";
import { offlineApp } from "./scripts/setup/offline.ts";

const logger = createLogger("warn");
const { warn } = logger;
// libheif also runs in Node, and Vite would warn that browsers lack the modules it uses there.
logger.warn = (message, options) => {
  if (!/externalized.*libheif/.test(message)) warn(message, options);
};

export default defineConfig({
  root: "www",
  // Relative addresses let the site live under any sub-path.
  base: "./",
  customLogger: logger,
  plugins: [publishNotices(), offlineApp()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: TARGET,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  worker: WORKERS,
});
