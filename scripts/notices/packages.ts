import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Dependency, textsOf } from "./dependency.ts";

const SHIPPED_CODE = ["www", "library"];
/** The package's name, in `import … from "@scope/name/file"` and in `import("name")`. */
const IMPORT = /\b(?:from|import)\s*\(?"((?:@[\w.-]+\/)?[\w][\w.-]*)["/]/g;

type Named<Key extends string> = string | Partial<Record<Key, string>>;
interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: Named<"name">;
  repository?: Named<"url">;
  homepage?: string;
  dependencies?: Record<string, string>;
}

/** The names of the packages that the page and the library import. */
export function importedPackages(): string[] {
  const names = SHIPPED_CODE.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => /\.[jt]sx?$/.test(path))
      .flatMap((path) => [...readFileSync(join(folder, path), "utf8").matchAll(IMPORT)])
      .map(([, name = ""]) => name),
  );
  return [...new Set(names)].sort();
}

/** Where Node would find a package from `folder`. */
function locate(name: string, folder: string): string | undefined {
  const place = join(folder, "node_modules", name);
  if (existsSync(join(place, "package.json"))) return place;
  return folder === "." ? undefined : locate(name, dirname(folder));
}

/** These packages and all that they depend on. */
export function shippedPackages(names: string[]): Dependency[] {
  const folders = new Set(names.flatMap((name) => locate(name, ".") ?? []));
  const found: Dependency[] = [];
  for (const folder of folders) {
    const manifest: Manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const { name, version, license = "", author, repository, homepage = "" } = manifest;
    for (const needed of Object.keys(manifest.dependencies ?? {}))
      folders.add(locate(needed, folder) ?? folder);
    const source = typeof repository === "string" ? repository : repository?.url;
    found.push({
      name,
      version,
      licence: license || "its own licence",
      address: (source ?? homepage)
        .replace(/^git\+/, "")
        .replace(/^(github:)?(?=[\w-]+\/)/, "https://github.com/"),
      authors: [typeof author === "string" ? author : author?.name].filter(
        (each) => each !== undefined,
      ),
      texts: textsOf(folder, license),
    });
  }
  return found;
}
