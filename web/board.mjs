// Draws a board as SVG, for the HTML report and the lab. It knows no rules, and board.css has the colours.
// Nothing is measured, so a board is right at any size, even if it was drawn out of sight.

/**
 * @typedef {object} Picture
 * @property {string} kind `sokoban` or `tiles`
 * @property {readonly string[]} rows
 * @property {readonly string[] | null} [goal] for tiles, the arrangement that wins, if it is not the usual one
 */

/** @typedef {[x: number, y: number]} Square */
/** @typedef {Partial<Record<"trail" | "wave" | "hint" | "dead" | "fault", Square[]>>} Marks */
/** @typedef {string[][]} Cells A character, or a tile's number, for each square. */

const SVG = "http://www.w3.org/2000/svg";
const SOKOBAN_TILES = "#@+$*. ";
/** A smaller board gets a margin, and not larger squares. */
const LEAST_SIDE = 3.5;
/** On a larger board, nobody could read a tile's number. */
const MOST_LABELLED_SIDE = 48;

/**
 * Paths around the middle of a square. The stroke's width gives a dot its size, and rounds a block's corners.
 * @type {Record<string, string>}
 */
const SHAPES = {
  ground: "m-.43 -.43h.86v.86h-.86z",
  frame: "m-.46 -.46h.92v.92h-.92z",
  block: "m-.28 -.28h.56v.56h-.56z",
  dot: "h0",
  cross: "m-.14 -.14l.28 .28m0 -.28l-.28 .28",
};

/**
 * @param {Picture} picture
 * @returns {Cells}
 */
export function toCells({ kind, rows }) {
  const tiles = (/** @type {string} */ row) => row.trim().split(/\s+/).map((word) => (Number(word) === 0 ? "_" : word));
  return rows.map((row) => (kind === "tiles" ? tiles(row) : [...row.replaceAll("-", " ")]));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Each square is one unit, and the first starts at 0, 0.
 * @param {Element} svg
 * @param {Picture} picture
 * @param {Marks} [marks]
 */
export function draw(svg, picture, marks = {}) {
  const cells = toCells(picture);
  const columns = Math.max(0, ...cells.map((row) => row.length));
  const width = Math.max(columns, LEAST_SIDE);
  const height = Math.max(cells.length, LEAST_SIDE);
  svg.setAttribute("viewBox", `${(columns - width) / 2} ${(cells.length - height) / 2} ${width} ${height}`);
  svg.ariaLabel = picture.rows.join("\n");

  const { ground, pieces } = picture.kind === "tiles" ? tileLayers(cells, picture) : sokobanLayers(cells);
  const isLabelled = (/** @type {string} */ cell) => (picture.kind === "tiles" ? cell !== "_" : !SOKOBAN_TILES.includes(cell));
  const labelled = Math.max(width, height) <= MOST_LABELLED_SIDE ? squaresWhere(cells, isLabelled) : [];
  svg.replaceChildren(
    ...ground,
    ...layer("trail", "ground", marks.trail),
    ...layer("wave", "ground", marks.wave),
    ...layer("hint", "ground", marks.hint),
    ...layer("dead", "cross", marks.dead),
    ...pieces,
    ...layer("fault", "frame", marks.fault),
    ...labelled.map(([x, y]) => label(cells[y][x], [x, y])),
  );
}

/**
 * One path for all these squares, or none if there are none.
 * @param {string} name its class
 * @param {string} shape
 * @param {Square[]} [squares]
 */
function layer(name, shape, squares = []) {
  const outline = squares.map(([x, y]) => `M${x + 0.5} ${y + 0.5}${SHAPES[shape]}`).join("");
  return outline ? [svgElement("path", { class: name, d: outline })] : [];
}

/**
 * @param {string} text
 * @param {Square} square
 */
function label(text, [x, y]) {
  const element = svgElement("text", { x: x + 0.5, y: y + 0.5, "font-size": Math.min(0.46, 1.1 / text.length) });
  element.textContent = text;
  return element;
}

/**
 * @param {Cells} cells
 * @param {(cell: string, x: number, y: number) => boolean} isWanted
 * @returns {Square[]}
 */
export function squaresWhere(cells, isWanted) {
  /** @type {Square[]} */
  const squares = [];
  cells.forEach((row, y) => row.forEach((cell, x) => isWanted(cell, x, y) && squares.push([x, y])));
  return squares;
}

/**
 * Tells the squares that a piece could reach if only walls were in the way. Other floor is outdoors.
 * @param {Cells} cells
 * @returns {(x: number, y: number) => boolean}
 */
export function indoors(cells) {
  const reached = cells.map((row) => row.map(() => false));
  const pending = squaresWhere(cells, (cell) => cell !== " ");
  for (const [x, y] of pending) {
    if ((cells[y]?.[x] ?? "#") === "#" || reached[y][x]) continue;
    reached[y][x] = true;
    pending.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
  }
  return (x, y) => reached[y]?.[x] ?? false;
}

/** @param {Cells} cells */
function sokobanLayers(cells) {
  const isIndoors = indoors(cells);
  const showing = (/** @type {string} */ tiles) => squaresWhere(cells, (cell) => tiles.includes(cell));
  return {
    ground: [
      ...layer("outdoors", "ground", squaresWhere(cells, (cell, x, y) => cell === " " && !isIndoors(x, y))),
      ...layer("floor", "ground", squaresWhere(cells, (_, x, y) => isIndoors(x, y))),
      ...layer("wall", "ground", showing("#")),
    ],
    pieces: [
      ...layer("box", "block", showing("$")),
      ...layer("box-on-goal", "block", showing("*")),
      ...layer("player", "dot", showing("@+")),
      ...layer("free-goal", "dot", showing(".")),
      ...layer("covered-goal", "dot", showing("*+")),
    ],
  };
}

/**
 * @param {Cells} cells
 * @param {Picture} picture
 */
function tileLayers(cells, { kind, goal }) {
  const homes = goal && toCells({ kind, rows: goal });
  /** @type {(cell: string, x: number, y: number) => boolean} */
  const isHome = (cell, x, y) => Number(cell) === Number(homes ? homes[y]?.[x] : y * cells[y].length + x + 1);
  return {
    ground: [
      ...layer("tray", "frame", squaresWhere(cells, () => true)),
      ...layer("tile", "ground", squaresWhere(cells, (cell) => cell !== "_")),
      ...layer("tile at-home", "ground", squaresWhere(cells, isHome)),
    ],
    pieces: [],
  };
}
