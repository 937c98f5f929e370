// Where the file pickers of phones and tablets differ from a desktop's.

const { userAgent, maxTouchPoints } = navigator;
// An iPad says that it is a Mac, but no Mac has a touch screen.
const isIos =
  /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
const isAndroid = /Android/.test(userAgent);

/** These pickers grey out a file whose ending the system does not know, such as `.tm` or `.h5`. */
export const filtersByKnownTypes = isIos || isAndroid;

/** Earlier versions take `webkitdirectory` and ignore it, so only the version tells. */
function findFolderPicker(): boolean {
  if (isAndroid)
    return (
      Number(/(?:Chrome|Firefox)\/(\d+)/.exec(userAgent)?.[1]) >=
      (/Firefox/.test(userAgent) ? 142 : 132)
    );
  if (!isIos) return true;
  const [, major, minor] = /(?:Version\/| OS )(\d+)[._](\d+)(?!.*Version\/)/.exec(userAgent) ?? [];
  // Other browsers on an iPad give no version. `Iterator` came with iOS 18.4 too.
  return major ? Number(major) * 100 + Number(minor) >= 1804 : "Iterator" in globalThis;
}

export const canPickFolders = findFolderPicker();
