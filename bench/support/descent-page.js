// Runs in the browser: the lesson's training by Whisker and by TensorFlow.js, from bytes in memory.

const RATE = 0.005;

/** @typedef {{ costs: number[], b: number, accuracies: number[] }} Result */
/** @typedef {Result & { times: number[], bytes: number, note: string }} Timed */

/** @param {string} path */
const load = (path) => import(new URL(path, location.href).href);

/** @param {string} set */
async function prepare(set) {
  /** @type {typeof import("../../pkg/whisker.js")} */
  const lesson = await load("pkg/whisker.js");
  const { memory } = await lesson.default();
  return { lesson, memory, bytes: new Uint8Array(await (await fetch(set)).arrayBuffer()) };
}

/** @param {number} rounds @param {() => Result} train */
async function timed(rounds, train) {
  const times = [];
  for (;;) {
    const started = performance.now();
    const result = train();
    times.push(performance.now() - started);
    if (times.length === rounds) return { ...result, times };
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/** @param {string} set @param {number} iterations @param {number} rounds @returns {Promise<Timed>} */
export async function whisker(set, iterations, rounds) {
  const { lesson, memory, bytes } = await prepare(set);
  let note = "";
  const result = await timed(rounds, () => {
    const data = lesson.Dataset.fromBytes(bytes);
    const trainer = new lesson.Trainer(data, { learningRate: RATE, iterations });
    const { costs } = trainer.train(iterations);
    const [{ b }, { trainAccuracy, testAccuracy }] = [trainer.parameters(), trainer.evaluate()];
    note = `${trainer.form} form`;
    trainer.free();
    data.free();
    return { costs, b, accuracies: [trainAccuracy, testAccuracy] };
  });
  return { ...result, note, bytes: memory.buffer.byteLength + bytes.length };
}

/** @param {string} set @param {number} iterations @param {number} rounds @returns {Promise<Timed>} */
export async function tensorflow(set, iterations, rounds) {
  // Its packages are installed only for benchmarks, so their types are not at hand.
  const tf = Reflect.get(window, "tf");
  tf.wasm.setWasmPaths("backend/");
  await tf.setBackend("wasm");
  const { lesson, bytes } = await prepare(set);
  const data = lesson.Dataset.fromBytes(bytes);
  const splits = /** @type {const} */ (["train", "test"]).map((split) => ({
    pixels: data.pixels(split),
    labels: data.labels(split),
  }));
  const train = () => {
    const sets = splits.map(({ pixels, labels }) => {
      const x = tf
        .tensor(pixels, [labels.length, pixels.length / labels.length])
        .toFloat()
        .div(255);
      return { x, columns: x.transpose(), y: tf.tensor(labels, [1, labels.length]).toFloat() };
    });
    const { x, columns, y } = sets[0] ?? {};
    const [w, b] = [tf.variable(tf.zeros([1, x.shape[1]])), tf.variable(tf.scalar(0))];
    /** @type {number[]} */
    const costs = [];
    for (let iteration = 0; iteration < iterations; iteration++) {
      tf.tidy(() => {
        const z = w.matMul(columns).add(b);
        if (iteration % 100 === 0) costs.push(tf.losses.sigmoidCrossEntropy(y, z).dataSync()[0]);
        const dz = z
          .sigmoid()
          .sub(y)
          .mul(RATE / y.size);
        w.assign(w.sub(dz.matMul(x)));
        b.assign(b.sub(dz.sum()));
      });
    }
    const accuracies = sets.map(
      (set) =>
        100 *
        w
          .matMul(set.columns)
          .add(b)
          .greater(0)
          .toFloat()
          .equal(set.y)
          .toFloat()
          .mean()
          .dataSync()[0],
    );
    return { costs, b: b.dataSync()[0], accuracies };
  };
  return { ...(await timed(rounds, () => tf.tidy(train))), bytes: 0, note: "wasm, f32" };
}
