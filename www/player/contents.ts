import type { Action } from "./actions.ts";

/** What www/export/page.ts puts in the one-file page, as `CONTENTS`. */
export interface Contents {
  name: string;
  /** Differs for each download, so that changes to one page's actions stay out of the next. */
  id: string;
  actions: readonly Action[];
  /** These two are packed. */
  model: string;
  notices: string;
}
