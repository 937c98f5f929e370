import { range, ticks } from "d3-array";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "../../library/text/format.ts";
import "./plot.css";
import { outline, strideFor } from "./plot-points.ts";
import { useScrub } from "./scrub.ts";

export interface Line {
  label: string;
  values: ArrayLike<number>;
  /** A colour token, such as `--accent`. */
  colour: string;
  dash?: number[];
  bold?: boolean;
  bars?: boolean;
  /** Draw its swings as a pale band behind the line: a zigzag in full ink hides all. */
  zigzags?: boolean;
}

/** A vertical or a horizontal rule. */
type Mark = { label: string; colour: string } & ({ x: number } | { y: number });
type Range = readonly [number, number];

interface Props {
  /** What the plot shows, for those who cannot see it. */
  description: string;
  /** The first is drawn on top. */
  lines: Line[];
  /** By default 0, 1, 2, … */
  x?: ArrayLike<number>;
  xRange: Range;
  /** By default from 0 to the highest value. */
  yRange?: Range;
  xLabel: string;
  marks?: Mark[];
  short?: boolean;
  /** Called with x as the pointer presses or drags. */
  onPoint?: (x: number) => void;
}

/** The area inside the axes, and where a value falls in it, in pixels. */
interface Frame {
  width: number;
  height: number;
  toX(value: number): number;
  toY(value: number): number;
}

const MARGIN = { top: 10, right: 18, bottom: 42, left: 44 };

const scale =
  ([low, high]: Range, [from, to]: Range) =>
  (value: number) =>
    from + ((value - low) / (high - low)) * (to - from);

function rangeOf(lines: Line[]): Range {
  let highest = 0;
  for (const { values } of lines)
    for (let at = 0; at < values.length; at++) highest = Math.max(highest, Number(values[at]));
  return [0, Math.max(highest * 1.05, 0.75)];
}

const tickLabel = (value: number): string =>
  Math.abs(value) >= 1e6 ? value.toExponential(1).replace(/(\.0)?e\+/, "e") : count(value);

function Grid({ frame, xRange, yRange }: { frame: Frame; xRange: Range; yRange: Range }) {
  const { width, height, toX, toY } = frame;
  return (
    <g class="grid">
      {ticks(...xRange, Math.min(width / 90, xRange[1] - xRange[0])).map((x) => (
        <g key={x} transform={`translate(${toX(x)} 0)`}>
          <line y2={height} />
          <text y={height + 16}>{tickLabel(x)}</text>
        </g>
      ))}
      {ticks(...yRange, height / 45).map((y) => (
        <g key={`y${y}`} transform={`translate(0 ${toY(y)})`}>
          <line x2={width} />
          <text x={-6} y={4} text-anchor="end">
            {tickLabel(y)}
          </text>
        </g>
      ))}
    </g>
  );
}

function Series({ line, x, frame }: { line: Line; x: Props["x"]; frame: Frame }) {
  const { values, colour, dash, bold = true, bars, zigzags } = line;
  const left = (at: number) => frame.toX(x?.[at] ?? at);
  const point = (at: number) =>
    `${left(at).toFixed(1)} ${frame.toY(Number(values[at])).toFixed(1)}`;
  const spacing = left(1) - left(0);
  const style = { color: `var(${colour})` };
  if (bars) {
    const strokes = range(values.length).map((at) => `M${point(at)}V${frame.height}`);
    // Gaps thinner than a pixel would show as stripes, so narrow bars overlap.
    const width = spacing < 5 ? spacing + 0.5 : 0.8 * spacing;
    return <path style={style} d={strokes.join("")} stroke-width={width} />;
  }
  const stride = zigzags ? strideFor(1 / spacing) : 1;
  const drawn = range(0, values.length, stride);
  return (
    <g style={style}>
      {/* A run's first steps make too short a line to see. */}
      {drawn.length === 1 && <circle r={4} transform={`translate(${point(0)})`} />}
      {zigzags && <polygon points={outline(values, stride).map(point).join(" ")} />}
      <polyline
        points={drawn.map(point).join(" ")}
        stroke-width={bold ? 2.25 : 1.75}
        stroke-dasharray={dash?.join(" ")}
      />
    </g>
  );
}

/** `row` keeps the labels of upright rules from covering each other. */
function Rule({ mark, row, frame }: { mark: Mark; row: number; frame: Frame }) {
  const upright = "x" in mark;
  const [x, y] = upright ? [frame.toX(mark.x), 0] : [frame.width, frame.toY(mark.y)];
  const onRight = x > frame.width / 2;
  return (
    <g class="rule" style={{ color: `var(${mark.colour})` }} transform={`translate(${x} ${y})`}>
      <path d={upright ? `M0 0v${frame.height}` : `M0 0h${-frame.width}`} />
      <text
        x={onRight ? -6 : 6}
        y={upright ? 12 + 16 * row : -6}
        text-anchor={onRight ? "end" : "start"}
      >
        {mark.label}
      </text>
    </g>
  );
}

/** The size inside the axes of the element that `host` is given to. CSS sets the whole. */
function useInnerSize() {
  const host = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = host.current as HTMLElement;
    const observer = new ResizeObserver(() =>
      setSize({
        width: element.clientWidth - MARGIN.left - MARGIN.right,
        height: element.clientHeight - MARGIN.top - MARGIN.bottom,
      }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { host, ...size };
}

export function Plot(props: Props) {
  const { lines, x, xRange, yRange = rangeOf(lines), marks = [], onPoint } = props;
  const { host, width, height } = useInnerSize();
  const frame = { width, height, toX: scale(xRange, [0, width]), toY: scale(yRange, [height, 0]) };
  const scrub = useScrub(({ clientX }) => {
    const left = clientX - (host.current as HTMLElement).getBoundingClientRect().left - MARGIN.left;
    onPoint?.(scale([0, width], xRange)(Math.min(width, Math.max(0, left))));
  });
  return (
    <div
      ref={host}
      class={`plot ${props.short ? "short" : ""} ${onPoint ? "pointable" : ""}`}
      role="img"
      aria-label={props.description}
      {...(onPoint && scrub)}
    >
      {width > 0 && (
        <svg aria-hidden="true">
          <g transform={`translate(${MARGIN.left} ${MARGIN.top})`}>
            <Grid frame={frame} xRange={xRange} yRange={yRange} />
            <text x={width / 2} y={height + 36}>
              {props.xLabel}
            </text>
            <svg class="series" width={width} height={height} aria-hidden="true">
              {lines
                .map((line, at) => <Series key={at} line={line} x={x} frame={frame} />)
                .reverse()}
            </svg>
            {marks.map((mark, row) => (
              <Rule key={row} mark={mark} row={row} frame={frame} />
            ))}
          </g>
        </svg>
      )}
    </div>
  );
}
