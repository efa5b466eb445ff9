// A piece's whole trip is one move, around corners too.
import type { Board, Level, Move, Piece } from "./game.ts";
import { createBoard, HERO, moveName, play, trips } from "./game.ts";

export { isSolved as won, toRows as draw } from "./game.ts";

export const start = (level: Level): Board => createBoard(level.rows);

/** Shared with the other two ways of counting. */
export const successors = (board: Board, legalMoves: Move[]): [string, Board][] =>
  legalMoves.map((move) => [moveName(move), play(board, move)]);

export const moves = (board: Board): [string, Board][] => successors(board, trips(board));

// Pieces of one shape play alike, so the key drops their letters. The search then meets each layout just once,
// and not once for every way to letter it.
const shapeAndPlace = ({ letter, width, height, x, y }: Piece): string =>
  `${letter === HERO ? HERO : ""}${width}${height}${x}${y}`;

export const key = (board: Board): string => board.map(shapeAndPlace).sort().join();
