// The worker of a standalone script, which only runs exported models.
import init from "../../pkg/whisker-vision.js";
import { modelJobs } from "../models/jobs.ts";
import { serve } from "../workers/serve.ts";

serve(init, modelJobs);
