/** Stands for "not sure" where the other answers are the places of classes. */
export const UNSURE = -1;

/** Votes fade with this time constant, so a new answer takes over after about 0.3 s. */
const MEMORY_MS = 250;
/** How many times the votes of the answer on show another answer needs. */
const LEAD = 2.5;
/** However slowly answers come, one alone changes nothing. */
const HEAVIEST_VOTE = 0.5;

/** Turns answers that flicker from frame to frame into one that holds. Each answer is a vote. */
export class Steady {
  readonly #votes = new Map<number, number>();
  #shown: number | undefined;
  #lastAt = 0;

  /** Takes a frame's answer, and gives the one to show. */
  add(answer: number, now = performance.now()): number {
    const fading = 1 - Math.exp((this.#lastAt - now) / MEMORY_MS);
    const weight = this.#shown === undefined ? 1 : Math.min(fading, HEAVIEST_VOTE);
    this.#lastAt = now;
    for (const [each, votes] of this.#votes) this.#votes.set(each, votes * (1 - weight));
    const votes = (this.#votes.get(answer) ?? 0) + weight;
    this.#votes.set(answer, votes);
    if (this.#shown === undefined || votes > LEAD * (this.#votes.get(this.#shown) ?? 0))
      this.#shown = answer;
    return this.#shown;
  }
}
