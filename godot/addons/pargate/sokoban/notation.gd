## How one level is written: its legend, and whether a space stands between each two squares.
## It turns rows into a grid of the standard tiles.

const Fault = preload("../search/fault.gd")
const Rows = preload("../grid/rows.gd")

const STANDARD := "#@+$*. -_"
const TILES_BY_NAME := {
	"wall": "#",
	"floor": "-",
	"goal": ".",
	"box": "$",
	"box-on-goal": "*",
	"player": "@",
	"player-on-goal": "+",
}
const NOT_SPACED := -1
const UNKNOWN_TILE := (
	"`%s` at %s is not a Sokoban tile: name it in the `legend` setting, "
	+ "or if these are sliding tiles, give the level the `kind` `tiles`"
)

var fault: Fault = null

var _tiles := {}


func _init(legend: Dictionary) -> void:
	for tile in STANDARD:
		_tiles[tile] = tile
	for cell in legend:
		var name: String = legend[cell].to_lower().replace("_", "-")
		if not TILES_BY_NAME.has(name):
			var cause := "the legend has `%s`, which is none of %s"
			fault = Fault.new("bad-request", cause % [legend[cell], str(TILES_BY_NAME.keys())])
			return
		if cell != " " or name != "floor":
			_tiles[cell] = TILES_BY_NAME[name]
	# Unlike a space in a string, an empty cell is always a square.
	_tiles[Rows.EMPTY_CELL] = "-" if _tiles[" "] == " " else _tiles[" "]


## The column of the first square, if a space stands between each two.
static func spacing(grid: Array) -> int:
	var first := NOT_SPACED
	for row in grid:
		for x in row.size():
			if row[x] != " " and first == NOT_SPACED:
				first = x % 2
			elif row[x] != " " and first != x % 2:
				return NOT_SPACED
	return first


static func closed_up(grid: Array, first: int) -> Array:
	var closed := []
	for row in grid:
		closed.append([])
		for x in range(first, row.size(), 2):
			closed.back().append(row[x])
	return closed


## Whether floor is drawn, and never left as a space.
static func shows_every_square(grid: Array) -> bool:
	var draws_floor := false
	for row in grid:
		draws_floor = draws_floor or "-" in row or "_" in row
		var first_space: int = row.find(" ")
		if first_space >= 0 and first_space + row.count(" ") < row.size():
			return false
	return draws_floor


## It sets `fault`, or clears it.
func read(rows: Rows) -> Array:
	fault = rows.fault
	var grid := rows.squares() if fault == null else []
	for y in grid.size():
		var row: Array = grid[y]
		for x in row.size():
			if not _tiles.has(row[x]):
				fault = Fault.new("unknown-tile", UNKNOWN_TILE % [row[x], Rows.place(x, y)])
				return []
			row[x] = _tiles[row[x]]
	return grid
