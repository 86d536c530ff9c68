// This is never run. It compiles only if the code has what index.d.ts declares, and if that is of use.

import * as declared from "../index.js";
import * as written from "../lib/node.js";

export const same: typeof declared = written;

export async function use(): Promise<number> {
  const { length, plan } = await declared.solve([[1, 2], [0, 3]], { time: 1, progress: (best) => best.lower_bound });
  const level = (await new declared.Solver({ threads: 1 }).blocks.generate(1, { length: [2, 5] }))[0];
  for await (const solution of declared.blocks.solve_many([level])) plan.push(...solution.plan);
  // @ts-expect-error there is no such option
  await declared.solve(new Uint8Array(4), { seconds: 1 });
  return length;
}
