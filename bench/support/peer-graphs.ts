import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { ensurePython } from "../../scripts/setup/python.ts";

export const PEER_GRAPHS = "target/peer-graphs";

export const onnxPython = () => ensurePython("onnx-python", "bench/onnx-requirements.txt");

/** The part of `file` that gives `outputs`, in each precision of ONNX Runtime: its name and path. */
export async function peerGraphs(file: string, outputs: string[]): Promise<Record<string, string>> {
  mkdirSync(PEER_GRAPHS, { recursive: true });
  const script = ["bench/support/peer_graphs.py", file, PEER_GRAPHS, ...outputs];
  return JSON.parse(execFileSync(await onnxPython(), script, { encoding: "utf8" }));
}

/** The quickest of some peers, and a line that gives the milliseconds of them all. */
export function quickest(times: Record<string, number>): { time: number; all: string } {
  const all = Object.entries(times).map(([name, time]) => `${time.toFixed(1)} ms in ${name}`);
  return { time: Math.min(...Object.values(times)), all: all.join(", ") };
}
