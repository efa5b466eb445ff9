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


## The board as it is written, or null.
func board():
	for name in BOARD_NAMES:
		if Compat.is_list(value(name)) or Compat.is_text(value(name)):
			return value(name)
	return null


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
	for candidate in candidates:
		var is_number: bool = candidate is String and candidate.is_valid_float()
		var length = candidate.to_float() if is_number else candidate
		if Compat.is_whole(length) and length > 0:
			return int(length)
	return 0
