import { useLayoutEffect, useRef } from "preact/hooks";
import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import "./plot.css";

export interface Line {
  label: string;
  values: ArrayLike<number>;
  /** A colour token, such as `--accent`. */
  colour: string;
  dash?: number[];
  bold?: boolean;
  bars?: boolean;
  /** Draw every value faintly, and every other one as the line: a zigzag in full ink hides all. */
  zigzags?: boolean;
}

/** A vertical or a horizontal rule. */
export type Mark = { label: string; colour: string } & ({ x: number } | { y: number });

interface Props {
  /** What the plot shows, for those who cannot see it. */
  description: string;
  lines: Line[];
  /** By default 0, 1, 2, … */
  x?: ArrayLike<number>;
  xRange: readonly [number, number];
  /** By default from 0 to the highest value. */
  yRange?: readonly [number, number];
  xLabel: string;
  marks?: Mark[];
  height?: number;
  /** Called with x as the pointer presses or drags. */
  onPoint?: (x: number) => void;
}

const FONT = "12px Inter, system-ui, sans-serif";
const NO_LINES: Line[] = [{ label: "", values: [], colour: "--line" }];

export const token = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(name);

function drawMarks(plot: UPlot, marks: Mark[]): void {
  const { ctx, bbox } = plot;
  const ratio = UPlot.pxRatio;
  ctx.save();
  ctx.font = `600 ${12 * ratio}px Inter, system-ui, sans-serif`;
  ctx.textBaseline = "top";
  for (const [index, mark] of marks.entries()) {
    const upright = "x" in mark;
    const x = upright ? plot.valToPos(mark.x, "x", true) : bbox.left + bbox.width;
    const y = upright ? bbox.top : plot.valToPos(mark.y, "y", true);
    ctx.strokeStyle = ctx.fillStyle = token(mark.colour);
    ctx.lineWidth = 1.25 * ratio;
    ctx.setLineDash([4 * ratio, 3 * ratio]);
    ctx.beginPath();
    ctx.moveTo(x, y);
    ctx.lineTo(upright ? x : bbox.left, upright ? bbox.top + bbox.height : y);
    ctx.stroke();
    const onRight = x > bbox.left + bbox.width / 2;
    ctx.textAlign = onRight ? "right" : "left";
    ctx.fillText(
      mark.label,
      x + (onRight ? -6 : 6) * ratio,
      y + (upright ? 2 + 16 * index : -16) * ratio,
    );
  }
  ctx.restore();
}

const tick = (value: number): string =>
  Math.abs(value) >= 1e6 ? value.toExponential(0) : value.toLocaleString("en-US");

/** The first line is the main one, so it goes on top. */
const inDrawingOrder = (lines: Line[]): Line[] => lines.toReversed();

function seriesOf({ colour, dash = [], bold, bars, zigzags }: Line): UPlot.Series[] {
  const common = { stroke: () => token(colour), points: { show: false }, pxAlign: 0 };
  if (bars) {
    const paths = UPlot.paths.bars?.({ size: [0.8] });
    return [{ ...common, ...(paths && { paths }), fill: common.stroke, width: 0 }];
  }
  const line = {
    ...common,
    dash: dash.map((length) => length * UPlot.pxRatio),
    width: bold === false ? 1.75 : 2.25,
    spanGaps: true,
  };
  return zigzags ? [{ ...common, width: 1, alpha: 0.22 }, line] : [line];
}

function columnsOf({ values, zigzags }: Line, length: number): (number | null)[][] {
  const all = Array.from({ length }, (_, index) => values[index] ?? null);
  return zigzags ? [all, all.map((value, index) => (index % 2 ? null : value))] : [all];
}

function create(host: HTMLElement, latest: { current: Props }, lines: Line[]): UPlot {
  const axis = {
    font: FONT,
    labelFont: FONT,
    stroke: () => token("--muted"),
    grid: { stroke: () => token("--line"), width: 1 },
    ticks: { show: false },
    values: (_: UPlot, values: number[]) => values.map(tick),
  };
  const series = inDrawingOrder(lines).flatMap(seriesOf);
  const options: UPlot.Options = {
    width: host.clientWidth,
    height: host.clientHeight,
    pxAlign: 0,
    padding: [10, 18, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: () => [...latest.current.xRange] },
      y: { range: (_, __, max) => [...(latest.current.yRange ?? [0, Math.max(max * 1.05, 0.75)])] },
    },
    axes: [
      { ...axis, label: latest.current.xLabel, size: 26, labelSize: 18, space: 64 },
      { ...axis, size: 44 },
    ],
    series: [{}, ...series],
    hooks: { draw: [(plot) => drawMarks(plot, latest.current.marks ?? [])] },
  };
  return new UPlot(options, [[]], host);
}

export function Plot(props: Props) {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const lines = props.lines.length ? props.lines : NO_LINES;

  useLayoutEffect(() => {
    const element = host.current as HTMLElement;
    const created = create(element, latest, lines);
    plot.current = created;
    const size = new ResizeObserver(() =>
      created.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    size.observe(element);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.onchange = () => created.redraw(true, true);
    return () => {
      size.disconnect();
      scheme.onchange = null;
      created.destroy();
    };
  }, [lines.map(({ colour, dash, bold }) => [colour, dash, bold]).join(";")]);

  useLayoutEffect(() => {
    const length = Math.max(2, ...lines.map(({ values }) => values.length));
    const x = props.x ?? new Float64Array(length).map((_, index) => index);
    const columns = inDrawingOrder(lines).flatMap((line) => columnsOf(line, length));
    plot.current?.setData([x, ...columns] as UPlot.AlignedData);
  });

  const point = (event: PointerEvent) => {
    if (!plot.current || !event.buttons) return;
    const left = event.clientX - plot.current.over.getBoundingClientRect().left;
    const [low, high] = props.xRange;
    props.onPoint?.(Math.min(high, Math.max(low, plot.current.posToVal(left, "x"))));
  };
  return (
    <div
      ref={host}
      class={props.onPoint ? "plot pointable" : "plot"}
      style={{ height: `${props.height ?? 260}px` }}
      role="img"
      aria-label={props.description}
      onPointerDown={point}
      onPointerMove={point}
    />
  );
}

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
