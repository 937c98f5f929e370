import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { hashOf } from "../../library/import/project-file.ts";

export { hashOf };

const ID_BYTES = 16;

export const newId = (): string => bytesToHex(randomBytes(ID_BYTES));
