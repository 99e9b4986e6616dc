import { hash } from "node:crypto";

/** A number from 0 up to 1 that depends only on the arguments, so that a second run agrees with the first. */
export function chance(...about: (string | number)[]): number {
  return hash("sha256", about.join(" "), "buffer").readUInt32BE() / 2 ** 32;
}

export function pick<T>(choices: readonly T[], ...about: (string | number)[]): T {
  return choices[Math.floor(chance(...about) * choices.length)];
}
