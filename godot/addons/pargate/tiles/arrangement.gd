## Rows of numbers, read as a sliding-tile board.

const Fault = preload("../search/fault.gd")
const Rows = preload("../grid/rows.gd")

## Each slide costs work for every tile, and one step of the search must stay within a frame.
const MAX_TILES := 1024

var fault: Fault = null
var width := 0
var height := 0
## In reading order. Each of 0, the blank, up to the area is there once.
var numbers := []


func _init(rows: Rows) -> void:
	fault = rows.fault
	var grid := rows.words() if fault == null else []
	height = grid.size()
	for row in grid:
		width = int(max(width, row.size()))
	if fault == null:
		_check_shape(grid)
	var seen := {}
	for y in height:
		for x in width:
			if fault == null:
				_read(grid[y][x], Rows.place(x, y), seen)


func is_sized_like(other: Object) -> bool:
	return width == other.width and height == other.height


func _check_shape(grid: Array) -> void:
	if height == 0:
		fault = Fault.new("no-board", "the board is empty")
	elif width > Rows.MAX_SIDE:
		fault = Rows.too_large()
	elif width * height > MAX_TILES:
		fault = Fault.new("too-large", "the limit for a board is %d tiles" % MAX_TILES)
	elif width * height < 2:
		_fail("a board needs a tile and a blank")
	var has_blank := false
	for y in height:
		if grid[y].size() < width:
			_fail("row %d fills %d of the %d columns" % [y + 1, grid[y].size(), width])
		for word in grid[y]:
			has_blank = has_blank or Rows.number(word) == 0
	if not has_blank:
		_fail("there is no blank: write it as `_` or `0`")


func _read(word: String, place: String, seen: Dictionary) -> void:
	var number := Rows.number(word)
	if number == Rows.NO_NUMBER:
		_fail("the tile at %s is neither a number nor `_`" % place)
	elif number >= width * height:
		_fail("tile %d is at %s, but the tiles are 1 to %d" % [number, place, width * height - 1])
	elif seen.has(number):
		_fail("`%s` is at %s, and again at %s" % [word, seen[number], place])
	seen[number] = place
	numbers.append(number)


func _fail(message: String) -> void:
	if fault == null:
		fault = Fault.new("bad-tiles", message)
