import { render } from "preact";
import "./styles/base.css";
import "./styles/controls.css";
import { NOT_LOADED } from "../library/workers/connection.ts";
import { App } from "./app.tsx";
import { goOffline } from "./offline/register.ts";

// Every failed `import()` passes here first. Browsers' own words for it are an address and jargon.
addEventListener("vite:preloadError", ({ payload }) => {
  payload.message = NOT_LOADED;
});

// In a browser that is too old, public/supported.js has put a message in its place.
const place = document.getElementById("app");
if (place) {
  render(<App />, place);
  goOffline();
}
