import { type Plan, planOf } from "./plan.ts";

export async function planExample(): Promise<Plan> {
  return planOf();
}
