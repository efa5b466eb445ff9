export function start(level) {
  if (level.goal === undefined) throw new Error("it has no goal");
  return { number: 1 };
}
export const moves = ({ number }, level) =>
  [["add one", { number: number + 1 }], ["double", { number: 2 * number }, 2]].filter(([, next]) => next.number <= level.goal);
export const won = ({ number }, level) => number === level.goal;
export const key = ({ number }) => String(number);
export const lowerBound = ({ number }, level) => (number === level.goal ? 0 : 1);
export const draw = ({ number }) => ["*".repeat(number)];
export const levels = () => [{ id: "built", par: 1, goal: 2 }];
