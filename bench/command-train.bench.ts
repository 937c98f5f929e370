// `train` on 750 flowers, whole process, against timm and scikit-learn with the same network.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sourceWeights } from "../library/node/weights.ts";
import { ensurePython } from "../scripts/setup/python.ts";
import { flowers, inSeconds, newFolder, timed, train } from "./support/command.ts";
import { median, report } from "./support/report.ts";

const ROUNDS = process.env.WHISKER_BENCH_SCALE ? 1 : 3;

const python = await ensurePython("timm", "bench/support/timm-requirements.txt");
const photos = flowers();
const weights = join(newFolder(), "model.safetensors");
writeFileSync(weights, await sourceWeights("fast"));
const peer = () =>
  timed(python, ["bench/support/train_timm.py", weights, photos, `${weights}.pickle`]);

// Python compiles its modules on the first run.
peer();
const rounds = Array.from({ length: ROUNDS }, () => ({ ours: train(photos), theirs: peer() }));
const ours = median(rounds.map((round) => round.ours.seconds));
const theirs = median(rounds.map((round) => round.theirs.seconds));
const imports = median(rounds.map((round) => Number(round.theirs.stdout)));
report({
  name: "train on 750 flowers, against timm and scikit-learn on all cores",
  value: theirs / ours,
  unit: "×",
  floor: 1.5,
  goal: 3,
  detail: `${inSeconds(ours)} with an empty cache, against ${inSeconds(theirs)}, of which ${inSeconds(imports)} are imports`,
});
