import type { Server } from "node:http";
import type { Browser } from "puppeteer-core";

/** It has only the part of a `Browser` that webkit.js defines. */
export function launchWebKit(server: Server): Promise<Browser>;
