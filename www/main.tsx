import { render } from "preact";
import "./styles/base.css";
import "./styles/controls.css";
import { App } from "./app.tsx";
import { goOffline } from "./offline/register.ts";

render(<App />, document.getElementById("app") as HTMLElement);
goOffline();
