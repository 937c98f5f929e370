import { type Plan, planOf } from "./plan.ts";

export async function planCourseFile(_file: File): Promise<Plan> {
  return planOf();
}
