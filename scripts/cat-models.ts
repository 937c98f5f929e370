// `npm run cat-models` rewrites the two built-in models from the course's training set.
import { existsSync, writeFileSync } from "node:fs";
import { prepareData } from "../library/node/data.ts";
import { SetupError } from "./setup/shell.ts";
import { buildWasm } from "./setup/wasm.ts";

await buildWasm();
await prepareData("data");
if (!existsSync("data/catvnoncat.safetensors"))
  throw new SetupError("The cat models are trained on the course set, which is missing.");

const { trainCatModel } = await import("./train-cat-model.ts");
for (const kind of ["pixels", "fast"] as const) {
  const { model, trainAccuracy, testAccuracy } = await trainCatModel(kind);
  const path = `data/models/cat-${kind}.json`;
  writeFileSync(path, `${JSON.stringify(model)}\n`);
  console.log(
    `${path}: ${trainAccuracy.toFixed(1)}% on the training set, ${testAccuracy}% on the test set`,
  );
}
