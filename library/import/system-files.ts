const SYSTEM_FILE =
  /(^|\/)(__MACOSX\/|@eaDir\/|\._[^/]*$|(\.DS_Store|\.localized|\.directory|(eh)?thumbs\.db|desktop\.ini|Icon\r)$)/i;

/** What systems put in folders, unseen by the person who drops one. */
export const isSystemFile = (path: string): boolean => SYSTEM_FILE.test(path);
