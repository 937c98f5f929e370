import "./plot.css";
import type { Line } from "./plot.tsx";

export function Swatch({ colour, dash }: Pick<Line, "colour" | "dash">) {
  return (
    <svg class="swatch" viewBox="0 0 22 4" aria-hidden="true">
      <path d="M0 2h22" style={{ stroke: `var(${colour})` }} stroke-dasharray={dash?.join(" ")} />
    </svg>
  );
}

export function Legend({ lines }: { lines: Omit<Line, "values">[] }) {
  return (
    <ul class="legend">
      {lines.map((line) => (
        <li key={line.label}>
          <Swatch {...line} /> {line.label}
        </li>
      ))}
    </ul>
  );
}
