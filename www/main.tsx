import { render } from "preact";
import "./styles/base.css";
import "./styles/controls.css";
import { App } from "./app.tsx";

render(<App />, document.getElementById("app") as HTMLElement);
