import { toCsv } from "../../library/text/csv.ts";
import type { CostHistory } from "../../pkg/whisker-trainer.js";
import { download } from "../ui/download.ts";
import type { Line } from "../ui/plot.tsx";

export function costLines(history: CostHistory | undefined): Line[] {
  return [
    { label: "Training cost", values: history?.train ?? [], colour: "--accent", zigzags: true },
    {
      label: "Test cost",
      values: history?.test ?? [],
      colour: "--contrast",
      bold: false,
      zigzags: true,
    },
  ];
}

export function downloadHistory({ train, test }: CostHistory): void {
  const rows = Array.from(train, (cost, iteration) => [iteration, cost, test[iteration] ?? ""]);
  download("whisker-costs.csv", toCsv([["iteration", "train_cost", "test_cost"], ...rows]));
}
