// Runs in the browser: one square through Whisker and through onnxruntime-web, turn about.

/** @param {{ kind: string, file: string, rounds: number }} job */
export async function race({ kind, file, rounds }) {
  const load = (/** @type {string} */ path) => import(path);
  const vision = await load("/pkg/whisker-vision.js");
  const ort = await load("/ort/ort.wasm.min.mjs");
  await vision.default();
  ort.env.wasm.numThreads = 1;

  const weights = new Uint8Array(await (await fetch(`/data/weights/${file}`)).arrayBuffer());
  const extractor = new vision.Extractor(kind, weights);
  const session = await ort.InferenceSession.create(weights);
  const { side } = vision.featureInfo(kind);
  const square = Uint8Array.from({ length: side * side * 3 }, (_, at) => (at * at) >> 12);
  const feeds = { square: new ort.Tensor("uint8", square, [side, side, 3]) };

  const ours = [];
  const theirs = [];
  let difference = 0;
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    const found = extractor.extract(square);
    const middle = performance.now();
    const expected = (await session.run(feeds)).features.data;
    theirs.push(performance.now() - middle);
    ours.push(middle - start);
    const errors = found.map(
      (/** @type {number} */ value, /** @type {number} */ at) => value - expected[at],
    );
    difference = Math.max(difference, Math.hypot(...errors) / Math.hypot(...expected));
  }
  // The first rounds run before the browser has optimised either.
  const warm = Math.ceil(rounds / 4);
  return { ours: ours.slice(warm), theirs: theirs.slice(warm), difference };
}
