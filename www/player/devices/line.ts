/** At four bytes a character, this fits the Arduino example's buffer. */
const LONGEST = 60;

/** A class's name as a device gets it. A control character could end the line, or the program. */
export const lineOf = (label: string): string =>
  [...label.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")].slice(0, LONGEST).join("");
