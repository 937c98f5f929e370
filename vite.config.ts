import { defineConfig } from "vite";
import { offlineApp } from "./scripts/setup/offline.ts";

export default defineConfig({
  root: "www",
  // Relative addresses let the site live under any sub-path.
  base: "./",
  plugins: [offlineApp()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  worker: {
    format: "es",
    rolldownOptions: {
      // libheif also runs in Node, and Vite would warn that browsers lack the modules it uses there.
      onLog(level, log, show) {
        if (!/externalized.*libheif/.test(log.message)) show(level, log);
      },
    },
  },
});
