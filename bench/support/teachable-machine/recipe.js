// Teachable Machine's recipe on TensorFlow.js's wasm back end, as `window.recipe`.
const SIDE = 224;
const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
const context = canvas.getContext("2d", { willReadFrequently: true });
let network;

async function load() {
  tf.wasm.setWasmPaths("backend/");
  await tf.setBackend("wasm");
  [network] = (await tf.loadLayersModel("model/model.json")).layers;
}

/** Centre square, one `drawImage`, x/127 − 1, then the network. */
function featureTensor(image, width, height) {
  const side = Math.min(width, height);
  context.drawImage(image, (width - side) / 2, (height - side) / 2, side, side, 0, 0, SIDE, SIDE);
  return network.predict(tf.browser.fromPixels(canvas).expandDims(0).toFloat().div(127).sub(1));
}

async function features(file) {
  const image = await createImageBitmap(file);
  const vector = tf.tidy(() => featureTensor(image, image.width, image.height).dataSync());
  image.close();
  return vector;
}

async function featuresOfAll(files) {
  const all = [];
  for (const file of files) all.push(await features(file));
  return all;
}

/** Holds out 15% of each class, then fits its two dense layers. `labels` are class numbers. */
async function trainHead(vectors, labels) {
  const classes = Math.max(...labels) + 1;
  const [held, kept] = [[], []];
  for (let label = 0; label < classes; label++) {
    const members = [...labels.keys()].filter((index) => labels[index] === label);
    tf.util.shuffle(members);
    held.push(...members.splice(0, Math.ceil(members.length * 0.15)));
    kept.push(...members);
  }
  const tensors = (indices) =>
    tf.tidy(() => [
      tf.stack(indices.map((index) => vectors[index])),
      tf
        .oneHot(
          indices.map((index) => labels[index]),
          classes,
        )
        .toFloat(),
    ]);
  const kernelInitializer = "varianceScaling";
  const head = tf.sequential({
    layers: [
      tf.layers.dense({
        inputShape: [vectors[0].length],
        units: 100,
        activation: "relu",
        kernelInitializer,
      }),
      tf.layers.dense({ units: classes, activation: "softmax", useBias: false, kernelInitializer }),
    ],
  });
  head.compile({
    optimizer: tf.train.adam(0.001),
    loss: "categoricalCrossentropy",
    metrics: ["accuracy"],
  });
  const [training, validationData] = [tensors(kept), tensors(held)];
  await head.fit(...training, { epochs: 50, batchSize: 16, validationData, yieldEvery: "never" });
  tf.dispose([training, validationData]);
  return head;
}

/** The likeliest class of each vector. */
const predict = (head, vectors) =>
  tf.tidy(() => [...head.predict(tf.stack(vectors)).argMax(1).dataSync()]);

/** Answers a second from the camera, one after another with no wait for a new frame. */
async function liveRate(warmUpMs, roundMs) {
  const video = Object.assign(document.createElement("video"), { muted: true });
  const camera = await navigator.mediaDevices.getUserMedia({ video: { width: 640, height: 480 } });
  video.srcObject = camera;
  await video.play();
  // What a head has learnt does not change its cost.
  const labels = Array.from({ length: 10 }, (_, at) => at % 5);
  const blank = new Float32Array(network.outputShape[1]);
  const head = await trainHead(Array(labels.length).fill(blank), labels);
  async function rate(milliseconds) {
    const start = performance.now();
    let answers = 0;
    for (; performance.now() - start < milliseconds; answers++) {
      const { videoWidth, videoHeight } = video;
      tf.tidy(() => head.predict(featureTensor(video, videoWidth, videoHeight)).dataSync());
      await scheduler.yield();
    }
    return (1000 * answers) / (performance.now() - start);
  }
  await rate(warmUpMs);
  return rate(roundMs).finally(() => camera.getTracks()[0].stop());
}

window.recipe = { liveRate, load, features, featuresOfAll, trainHead, predict };
