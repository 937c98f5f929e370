import { chmodSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import manifest from "../../package.json" with { type: "json" };

/**
 * For `npm install -g git+…`, npm first runs a plain `npm install` in a temporary clone. That one
 * inherits `-g` and links the clone into place, so the package would be unpacked through the link
 * and deleted with the clone. This puts a real folder back, once that first install is over.
 */
export function undoLinkToClone(env = process.env): void {
  const isGlobal = env.npm_config_global === "true" || env.npm_config_location === "global";
  const isClone = basename(process.cwd()).startsWith("git-clone");
  if (!isGlobal || !isClone || env._PACOTE_NO_PREPARE_) return;
  const lib = process.platform === "win32" ? "" : "lib";
  const place = join(env.npm_config_global_prefix ?? "", lib, "node_modules", manifest.name);
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(place) !== process.cwd()) return;
  unlinkSync(place);
  mkdirSync(place);
  // npm makes a command executable as it links it, and the first install has linked it already.
  for (const command of Object.values(manifest.bin)) chmodSync(command, 0o755);
}
