// The open project, as far as Use needs it. Importing this opens the project and trains its model.
import { startProjects } from "../project/start.ts";
import "../teach/model/retraining.ts";

export { loading } from "../project/start.ts";
export { projectId, projectName } from "../project/store.ts";
export { exportable } from "../teach/model/exported.ts";
export { stage } from "../teach/model/stage.ts";

startProjects();
