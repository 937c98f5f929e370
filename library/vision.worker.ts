// The worker for the vision module, in the pool or on its own. Its jobs' names must all differ.
import init from "../pkg/whisker-vision.js";
import { exportJobs } from "./export/jobs.ts";
import * as importJobs from "./import/jobs.ts";
import { modelJobs } from "./models/jobs.ts";
import { photoJobs } from "./photos/jobs.ts";
import { pileJobs } from "./pile/jobs.ts";
import { trainingJobs } from "./training/jobs.ts";
import { serve } from "./workers/serve.ts";

const jobs = {
  ...exportJobs,
  ...importJobs,
  ...modelJobs,
  ...photoJobs,
  ...pileJobs,
  ...trainingJobs,
};

export type VisionJobs = typeof jobs;

serve(init, jobs);
