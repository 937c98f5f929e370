import { defineConfig } from "vite";

export default defineConfig({
  root: "www",
  // Relative addresses let the site live under any sub-path.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  worker: { format: "es" },
});
