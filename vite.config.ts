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
  worker: { format: "es" },
});
