import { expose } from "comlink";
import init, { Dataset, Trainer } from "../../pkg/whisker-trainer.js";
import { Engine } from "./engine.ts";

expose(new Engine({ init, Dataset, Trainer }));
