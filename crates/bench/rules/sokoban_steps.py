"""Sokoban as a game of many small objects, which changes its state in place and has neither a `copy` nor a `key`."""

from dataclasses import dataclass
from enum import Enum

OFFSETS = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}


class Ground(Enum):
    FLOOR = 0
    WALL = 1
    GOAL = 2


@dataclass
class Tile:
    ground: Ground
    has_box: bool


@dataclass
class Room:
    tiles: list[list[Tile]]
    player: tuple[int, int]


def start(level: dict[str, list[str]]) -> Room:
    grounds = {"#": Ground.WALL, ".": Ground.GOAL, "*": Ground.GOAL, "+": Ground.GOAL}
    rows = level["rows"]
    tiles = [[Tile(grounds.get(symbol, Ground.FLOOR), symbol in "$*") for symbol in row] for row in rows]
    players = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in "@+"]
    return Room(tiles, players[0])


inputs = list(OFFSETS)


def step(room: Room, name: str) -> bool:
    x, y = room.player
    dx, dy = OFFSETS[name]
    target = room.tiles[y + dy][x + dx]
    if target.ground is Ground.WALL:
        return False
    if target.has_box:
        beyond = room.tiles[y + 2 * dy][x + 2 * dx]
        if beyond.ground is Ground.WALL or beyond.has_box:
            return False
        target.has_box = False
        beyond.has_box = True
    room.player = (x + dx, y + dy)
    return True


def won(room: Room) -> bool:
    return all(tile.ground is Ground.GOAL for row in room.tiles for tile in row if tile.has_box)
