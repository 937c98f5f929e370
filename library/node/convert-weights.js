// A worker thread, so that the server answers meanwhile and the module's memory is given back.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { convertWeights, initSync } from "../../pkg/whisker-vision.js";

initSync({ module: readFileSync(new URL("../../pkg/whisker-vision_bg.wasm", import.meta.url)) });
parentPort?.postMessage(convertWeights(workerData.name, workerData.source, "served"));
