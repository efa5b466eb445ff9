## A Dictionary whose keys match as the gate's do: in any letter case, camel or snake.

const Compat = preload("../compat.gd")

const BOARD_NAMES := ["rows", "map", "grid", "lines", "data", "layout", "board", "level", "tiles"]
const SIDE_NAMES := [["cols", "columns", "width", "w"], ["rows", "height", "h"]]
const NAMES_IN_SIZE := [["w", "width", "x", "cols"], ["h", "height", "y", "rows"]]

var _values := {}


## Anything but a Dictionary is taken for the rows alone.
func _init(written) -> void:
	if not written is Dictionary:
		_values.rows = written
		return
	for name in written:
		_values[str(name).to_lower().replace("_", "")] = written[name]


## Null if it is not there.
func value(name: String):
	return _values.get(name)


## Each value that may be the board. A string of one row is only a label beside a better one.
func boards() -> Array:
	var likely := []
	var lines := []
	for name in BOARD_NAMES:
		var board = value(name)
		if Compat.is_list(board) and board.size() > 0:
			likely.append(board)
		elif Compat.is_text(board):
			var has_rows := "\n" in str(board) or "|" in str(board)
			var group := likely if has_rows else lines
			group.append(board)
	return likely if likely.size() > 0 else lines


## The stated width for axis 0 and height for axis 1, or else 0.
func side(axis: int) -> int:
	var candidates := []
	for name in SIDE_NAMES[axis]:
		candidates.append(value(name))
	var size = value("size")
	if Compat.is_point(size) or (Compat.is_list(size) and size.size() > axis):
		candidates.append(size[axis])
	elif size is Dictionary:
		for name in NAMES_IN_SIZE[axis]:
			candidates.append(get_script().new(size).value(name))
	else:
		candidates.append(size)
	for candidate in candidates:
		var text: String = candidate.strip_edges() if candidate is String else ""
		var length = text.to_float() if text.is_valid_float() else candidate
		if Compat.is_whole(length) and length > 0:
			return int(length)
	return 0
