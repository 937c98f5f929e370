// Runs in the browser: one square through Whisker and through onnxruntime-web, turn about.

const load = (/** @type {string} */ path) => import(path);
const bytesAt = async (/** @type {string} */ path) =>
  new Uint8Array(await (await fetch(`/${path}`)).arrayBuffer());

/**
 * The milliseconds of each round, and how far Whisker's features are from the peer's in f32.
 * @param {{ kind: string, file: string, peers: Record<string, string>, rounds: number }} job
 */
export async function race({ kind, file, peers, rounds }) {
  const vision = await load("/pkg/whisker-vision.js");
  // Of the package's four builds, this has the same processor kernels and the least around them.
  const ort = await load("/ort/ort.wasm.min.mjs");
  await vision.default();
  ort.env.wasm.numThreads = 1;

  const { side } = vision.featureInfo(kind);
  const square = Uint8Array.from({ length: side * side * 3 }, (_, at) => (at * at) >> 12);
  const feeds = { square: new ort.Tensor("uint8", square, [side, side, 3]) };
  const extractor = new vision.Extractor(kind, await bytesAt(file));
  /** @type {Record<string, () => Promise<Float32Array>>} */
  const runners = { Whisker: async () => extractor.extract(square) };
  for (const [name, path] of Object.entries(peers)) {
    const session = await ort.InferenceSession.create(await bytesAt(path));
    runners[name] = async () => (await session.run(feeds)).features.data;
  }

  /** @type {Record<string, number[]>} */
  const times = {};
  // The first rounds run before the browser has optimised either.
  for (let round = -Math.ceil(rounds / 3); round < rounds; round++) {
    for (const [name, run] of Object.entries(runners)) {
      const start = performance.now();
      await run();
      if (round >= 0) times[name] = [...(times[name] ?? []), performance.now() - start];
    }
  }
  const [found = [], expected = []] = [await runners.Whisker?.(), await runners.f32?.()];
  const errors = found.map((value, at) => value - (expected[at] ?? Number.NaN));
  return { times, difference: Math.hypot(...errors) / Math.hypot(...expected) };
}
