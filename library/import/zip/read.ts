import {
  BlobWriter,
  configure,
  ERR_ENCRYPTED,
  ERR_ENCRYPTED_CENTRAL_DIRECTORY,
  ERR_EOCDR_NOT_FOUND,
  ERR_SPLIT_ZIP_FILE,
  ERR_UNSUPPORTED_COMPRESSION,
  ERR_UNSUPPORTED_ENCRYPTION,
  type FileEntry,
  Uint8ArrayWriter,
  WARNING_TRAILING_CENTRAL_DIRECTORY_DATA,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { messageOf } from "../../text/format.ts";
import { timeSlicer } from "../../workers/pace.ts";
import { alphabetsFor, decoded, withSlashes } from "../alphabets.ts";
import { MAX_ENTRY_BYTES } from "../limits.ts";
import { ArchiveError, checkArchive, type GivenFile, type SourceFile } from "../source-file.ts";
import { BlockReader } from "./block-reader.ts";

// A browser unpacks a whole chunk, to up to a thousand times its size, before that can be checked.
configure({ chunkSize: 2 ** 15 });

/** A larger file streams into a blob, which the browser can keep on disk. */
const STREAM_ABOVE_BYTES = 2 ** 23;

const LOCKED = "This zip is locked with a password. Unpack it, then add the folder.";
const EXPLANATIONS: Record<string, string> = {
  [ERR_ENCRYPTED]: LOCKED,
  [ERR_ENCRYPTED_CENTRAL_DIRECTORY]: LOCKED,
  [ERR_UNSUPPORTED_ENCRYPTION]: LOCKED,
  [ERR_EOCDR_NOT_FOUND]: "This zip is damaged: its end is missing. Was a download cut short?",
  [ERR_SPLIT_ZIP_FILE]: "This is one part of a split zip. Unpack it, then add the folder.",
  [ERR_UNSUPPORTED_COMPRESSION]:
    "This zip uses a kind of compression that Whisker cannot read. Unpack it, then add the folder.",
};

function explained(error: unknown, zip: GivenFile, where: string): ArchiveError {
  if (error instanceof ArchiveError) return error;
  const unreadable = error instanceof DOMException && /^Not(Readable|Found)Error/.test(error.name);
  const explanation = unreadable
    ? "This zip was moved or changed while it was being read."
    : EXPLANATIONS[messageOf(error)];
  return new ArchiveError(zip.path, explanation ?? `This zip is damaged: ${where} cannot be read.`);
}

const isUtf8 = (file: FileEntry) => decoded(file.rawFilename, "utf-8") !== undefined;

/**
 * The files whose names are in an older encoding. One name that is not UTF-8 shows that the others
 * which are not marked as UTF-8 are so only by chance.
 */
function withLegacyNames(files: FileEntry[]): Set<FileEntry> {
  const doubtful = files.filter(
    (file) =>
      file.rawFilename.some((byte) => byte > 127) &&
      !file.extraFieldUnicodePath?.valid &&
      !(file.bitFlag?.languageEncodingFlag && isUtf8(file)),
  );
  return new Set(doubtful.every(isUtf8) ? [] : doubtful);
}

function fileOf(file: FileEntry, zip: GivenFile, encoding?: string): SourceFile {
  const { filename, uncompressedSize: size } = file;
  const failed = (error: unknown) => Promise.reject(explained(error, zip, `“${filename}”`));
  // zip.js stops as soon as an entry outgrows the size that it declares.
  async function unpack<T>(into: (entry: FileEntry) => Promise<T>): Promise<T> {
    if (size > MAX_ENTRY_BYTES) {
      throw new Error(`It unpacks to more than ${MAX_ENTRY_BYTES / 2 ** 20} MB.`);
    }
    return into(file).catch(failed);
  }
  const bytes = () => unpack((entry) => entry.getData(new Uint8ArrayWriter()));
  return {
    path: withSlashes((encoding && decoded(file.rawFilename, encoding)) || filename),
    legacyPath: encoding ? file.rawFilename : undefined,
    size,
    bytes,
    read: async () =>
      size > STREAM_ABOVE_BYTES ? unpack((entry) => entry.getData(new BlobWriter())) : bytes(),
    async check() {
      await file.getData(new Uint8ArrayWriter(), { checkOverlappingEntryOnly: true }).catch(failed);
    },
  };
}

/** Lists a zip's files. Each is unpacked, and checked against its checksum, only when read. */
export async function openZip(zip: GivenFile): Promise<SourceFile[]> {
  const reader = new ZipReader(new BlockReader(zip.file), {
    useWebWorkers: false,
    checkCrc32: true,
    checkLocalFilename: true,
    // Names only ever become labels, so a leading "/" is harmless.
    filenameValidation: "tolerant",
  });
  const yieldIfDue = timeSlicer();
  const entries: FileEntry[] = [];
  let listed = 0;
  let unpacked = 0;
  const onprogress = (_done: number, total: number) => {
    listed = total;
  };
  try {
    for await (const file of reader.getEntriesGenerator({ onprogress })) {
      await yieldIfDue();
      unpacked += file.uncompressedSize;
      checkArchive(zip, "zip", { files: listed, bytes: unpacked });
      if (file.directory && (file.uncompressedSize || file.crc32))
        throw new Error("A folder with contents");
      if (file.directory) continue;
      if (file.encrypted) throw new ArchiveError(zip.path, LOCKED);
      entries.push(file);
    }
    // Photos would go missing without a word.
    if (reader.warnings?.some(({ reason }) => reason === WARNING_TRAILING_CENTRAL_DIRECTORY_DATA)) {
      throw new Error("Records that were not read");
    }
  } catch (error) {
    throw explained(error, zip, "its list of files");
  }
  const legacy = withLegacyNames(entries);
  const [likeliest] = alphabetsFor(Array.from(legacy, (file) => file.rawFilename));
  return entries.map((file) => fileOf(file, zip, legacy.has(file) ? likeliest?.names : undefined));
}
