## The Manhattan distance plus linear conflicts.
##
## Why it is never too high: a slide takes one tile one square. Of the tiles that are in their home
## row, those that never leave it keep their order, so all but a longest rising run of them must
## step out and back. Those steps are vertical, and a column's are horizontal, so none counts twice.

const Tray = preload("tray.gd")

var _tray: Tray
## The squares of each row, and of each column.
var _rows := []
var _columns := []


func _init(tray: Tray) -> void:
	_tray = tray
	for y in tray.height:
		_rows.append(range(y * tray.width, (y + 1) * tray.width))
	for x in tray.width:
		_columns.append(range(x, tray.width * tray.height, tray.width))


func lower_bound(homes: Array) -> int:
	var bound := 0
	for square in homes.size():
		if homes[square] != _tray.blank_home:
			bound += _tray.distance(square, homes[square])
	for squares in _rows:
		bound += _detours(homes, squares, _tray.row_of)
	for squares in _columns:
		bound += _detours(homes, squares, _tray.column_of)
	return bound


## What the bound gains when a tile slides. The tile keeps its order in the line that it moves
## along, so only its home line across that can change, as the tile enters or leaves it.
func change(before: Array, after: Array, from: int, to: int) -> int:
	var is_vertical: bool = _tray.row_of[from] != _tray.row_of[to]
	var line_of := _tray.row_of if is_vertical else _tray.column_of
	var home_line: int = line_of[before[from]]
	var gain := int(abs(line_of[to] - home_line) - abs(line_of[from] - home_line))
	if home_line == line_of[from] or home_line == line_of[to]:
		var squares: Array = _rows[home_line] if is_vertical else _columns[home_line]
		gain += _detours(after, squares, line_of) - _detours(before, squares, line_of)
	return gain


func _detours(homes: Array, squares: Array, line_of: Array) -> int:
	var line: int = line_of[squares[0]]
	var detours := 0
	# For each length, the least home that ends a rising run of it.
	var run_ends := []
	for square in squares:
		var home: int = homes[square]
		if line_of[home] != line or home == _tray.blank_home:
			continue
		var length := run_ends.bsearch(home)
		if length == run_ends.size():
			run_ends.append(home)
		else:
			run_ends[length] = home
			detours += 2
	return detours
