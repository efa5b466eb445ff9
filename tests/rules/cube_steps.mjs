// A walk from one corner of a cube to the other, by `inputs` and `step`. It prints `busy` once a process has made as
// many steps as the level says.

let steps = 0;

export const replay = false;
export const inputs = ["0", "1", "2"];
export const start = () => ({ place: [0, 0, 0] });

export function step({ place }, axis, level) {
  steps += 1;
  if (steps === level.busy) console.log("busy");
  if (place[axis] < level.side - 1) place[axis] += 1;
}

export const won = ({ place }, level) => place.every((distance) => distance === level.side - 1);
export const key = ({ place }) => place.join();
