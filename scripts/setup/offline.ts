import { VitePWA } from "vite-plugin-pwa";

/** Builds `sw.js` with the list of the page's files, and the manifest that makes it installable. */
export const offlineApp = () =>
  VitePWA({
    strategies: "injectManifest",
    srcDir: "offline",
    filename: "sw.ts",
    // www/offline/register.ts does it, after the first screen.
    injectRegister: false,
    includeManifestIcons: false,
    // The worker has a build of its own, which does not inherit the page's log level.
    integration: {
      configureCustomSWViteBuild(config) {
        config.logLevel = "warn";
      },
    },
    injectManifest: {
      globPatterns: ["**/*"],
      globIgnores: ["data/**", "manifest.webmanifest"],
      maximumFileSizeToCacheInBytes: 20_000_000,
      rollupFormat: "iife",
    },
    manifest: {
      name: "Whisker",
      short_name: "Whisker",
      description: "Logistic regression you can watch, and a photo classifier you can rely on",
      start_url: "./",
      scope: "./",
      display: "standalone",
      background_color: "#f8f6f2",
      theme_color: "#f8f6f2",
      icons: [
        { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
        { src: "icon-192.png", sizes: "192x192", type: "image/png" },
        { src: "icon-512.png", sizes: "512x512", type: "image/png" },
      ],
    },
  });
