// What the student has handed in. A file may be dropped before the section that marks it has loaded.
import { signal } from "@preact/signals";

/** An `.npz` file, or pasted costs. */
export const handedIn = signal<File | string | undefined>();

export const isHomework = ({ name }: File): boolean => /\.np[yz]$/i.test(name);
