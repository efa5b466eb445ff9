const WALL = "#####";
const room = (id: string, par: number, middle: string) => ({ id, par, rows: [WALL, middle, WALL] });

export const LEVELS = [
  room("push", 1, "#@$.#"),
  room("stuck", 1, "#$@.#"),
  { id: "spiral", par: 5, rows: ["2 8 3", "1 6 4", "7 _ 5"], goal: ["1 2 3", "8 _ 4", "7 6 5"] },
];
