export const replay = true; // The game keeps its position in the page's globals, which cannot be copied.
export const levels = () => LEVELS;
export const start = (/** @type {Level} */ level) => loadLevel(LEVELS.indexOf(level));
export const inputs = Object.keys(DIRECTIONS);
/** @type {(state: void, input: string) => void} */
export const step = (_, input) => move(/** @type {Point} */ (DIRECTIONS[input]));
export const key = () => JSON.stringify([fish, phase, pearls]);
export const won = () => pearls.length === 0;
export const uses = () => (Number(LEVELS[levelIndex].map[fish.y][fish.x]) > 0 ? ["shoal"] : []);
globalThis.frame = () => {}; // The animation loop only draws, so ending it only speeds up the search.
