// Costs as students paste them: the notebook's printed lines, or a Python list in any of its forms.
import type { Homework } from "../../../../pkg/whisker.js";

const COST_INTERVAL = 100;
const NUMBER = /(?<![\w.])[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf)(?!\w)/gi;

const numbersIn = (text: string): string[] => text.replaceAll("−", "-").match(NUMBER) ?? [];

/** Costs have fractions, so where no number has a point, a spreadsheet has written commas. */
const withDecimalPoints = (text: string): string =>
  /\.\d/.test(text) ? text : text.replace(/(?<=\d),(?=\d)/g, ".");

function decimalsOf(number: string): number {
  const [, fraction = "", exponent = "0"] = /\.(\d*)(?:e(.+))?/i.exec(number) ?? [];
  return fraction.length - Number(exponent);
}

/** Each cost's iteration and text. */
function pairsIn(text: string): [number, string][] {
  const lines = text.split("\n").filter((line) => !/accuracy|warning|rate|np\.log/i.test(line));
  const rows = lines.map(numbersIn).filter((numbers) => numbers.length);
  const pairs = rows.flatMap(([iteration = "", cost, ...rest]): [number, string][] =>
    // A third number is the test cost, as in Whisker's own CSV.
    /^\d+(\.0*)?$/.test(iteration) && cost && rest.length < 2 ? [[Number(iteration), cost]] : [],
  );
  const labelled = [...text.matchAll(/iteration\s*(\d+)\s*[:=,]\s*(?:cost\W*?)?\[*\s*(\S+)/gi)];
  if (labelled.length)
    return labelled.map(([, at, cost = ""]) => [Number(at), numbersIn(cost)[0] ?? "nan"]);
  if (pairs.length === rows.length) return pairs;
  // Costs have a point, so these are iterations, and must not pass for costs.
  if (rows.flat().some((number) => /^\d+00$/.test(number)))
    throw new Error("Each line needs an iteration and then its cost. Or paste the costs alone.");
  return rows.flat().map((cost, place) => [place * COST_INTERVAL, cost]);
}

export function readCosts(text: string): Homework {
  const pairs = pairsIn(withDecimalPoints(text.normalize("NFKC")));
  if (pairs.length < 2)
    throw new Error(
      "Paste at least two costs, such as the lines that say “Cost after iteration”. The first is 0.693 in nearly every program.",
    );
  if (pairs.some(([iteration], at) => iteration <= (pairs[at - 1]?.[0] ?? -1)))
    throw new Error("These look like the costs of several runs. Paste one run at a time.");
  // Python leaves out trailing zeros, so the longest number shows how many places were printed.
  const decimals = pairs.reduce((most, [, cost]) => Math.max(most, decimalsOf(cost)), 0);
  const costs = pairs.map(([iteration, cost]): [number, number] => [iteration, Number(cost)]);
  return { costs: { costs, decimals: Math.min(decimals, 20) } };
}
