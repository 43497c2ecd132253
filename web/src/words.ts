/** Small pieces of wording. */

import type { Outcome } from "./protocol.js";

/** Such as "1 press" or "2,048 presses". */
export function counted(count: number, noun: string): string {
  const ending = count === 1 ? "" : /(s|ch)$/.test(noun) ? "es" : "s";
  return `${count.toLocaleString("en")} ${noun}${ending}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function sentence(words: string): string {
  return capitalised(words) + (/[.?]$/.test(words) ? "" : ".");
}

export function headlineOf(outcome: Outcome): string {
  if (outcome.kind === "unsolvable") return "No solution";
  const standing = outcome.proven ? "proven the fewest" : "the best found";
  if (outcome.kind === "reduced") return `${outcome.lit.toLocaleString("en")} left lit, ${standing}`;
  return outcome.presses === 0 ? "Already solved" : `${counted(outcome.presses, "press")}, ${standing}`;
}

/** What is known about an answer that is not proven. */
export function doubtOf(outcome: Outcome): string | false {
  if (outcome.proven || outcome.kind === "unsolvable") return false;
  const verb = outcome.kind === "solved" ? "has" : "leaves";
  return `This is not proven the best. No plan ${verb} fewer than ${outcome.bound.toLocaleString("en")}.`;
}
