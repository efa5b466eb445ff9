## Reads a Sokoban level, and then positions of it, and names what is wrong with them.

const Compat = preload("../compat.gd")
const Fault = preload("../search/fault.gd")
const Fields = preload("../grid/fields.gd")
const Notation = preload("notation.gd")
const Rows = preload("../grid/rows.gd")
const StatedSize = preload("stated_size.gd")
const Statement = preload("../grid/statement.gd")
const Warehouse = preload("warehouse.gd")

## Each push costs work for every box, and one step of the search must stay within a frame.
const MAX_BOXES := 64

## Of the latest thing that was read.
var fault: Fault = null
var warehouse: Warehouse = null
## The level's start: the squares of the boxes in order, and last the player's.
var start := []

var _statement: Statement
var _notation: Notation
var _is_spaced := false
var _is_filled := false
## The pieces of the latest grid or position, as vectors.
var _player := Vector2.ZERO
var _boxes := []


func _init(statement: Statement) -> void:
	_statement = statement
	_notation = Notation.new(statement.legend)
	var grid := _notation.read(statement.rows) if _notation.fault == null else []
	fault = _notation.fault
	if fault == null:
		warehouse = _lay_out(grid)
	if fault == null:
		_check_level()
	if fault == null:
		start = _place_pieces()


## The same squares as in `start`, for rows or for `{player, boxes}`.
func read_position(position) -> Array:
	fault = null
	var fields := Fields.new(position)
	var has_pieces := typeof(fields.value("boxes")) != TYPE_NIL
	if fields.boards().size() + int(has_pieces) != 1:
		fault = Fault.new("no-board", "a position is either rows, or `player` and `boxes`")
	elif has_pieces:
		_read_pieces(fields)
	else:
		_read_rows(Rows.new(fields.boards(), _statement.width))
	if fault == null and _boxes.size() != start.size() - 1:
		var cause := "the position's boxes number %d, and the level's %d"
		fault = Fault.new("no-board", cause % [_boxes.size(), start.size() - 1])
	return _place_pieces() if fault == null else []


## Chooses between the ways to read the grid as the gate does.
func _lay_out(grid: Array) -> Warehouse:
	var first := Notation.spacing(grid)
	var squares := grid
	if first != Notation.NOT_SPACED:
		# Read as they stand, such rows have no closed wall. That is a level only without a border.
		var closed := Notation.closed_up(grid, first)
		_is_spaced = not _statement.edge_is_wall or Notation.shows_every_square(closed)
		_is_spaced = _is_spaced or _is_enclosed(_survey(closed))
		squares = closed if _is_spaced else grid
	var layout := _survey(squares)
	# Walls all round make a stated size moot, and then it may well count pixels.
	var is_sized := _statement.width > 0 or _statement.height > 0
	_is_filled = fault == null and is_sized and _statement.edge_is_wall and not _is_enclosed(layout)
	return _survey_filled(squares) if _is_filled else layout


func _is_enclosed(layout: Warehouse) -> bool:
	return layout != null and layout.exit == Warehouse.NOWHERE


## Finds the grid's pieces and its room. Null if it sets `fault`.
func _survey(grid: Array) -> Warehouse:
	fault = null
	_boxes = []
	var players := []
	var area := 0
	for y in grid.size():
		var row: Array = grid[y]
		area += row.size()
		if row.size() > Rows.MAX_SIDE:
			fault = Rows.too_large()
			return null
		for x in row.size():
			if row[x] in "@+":
				players.append(Vector2(x, y))
			elif row[x] in "$*":
				_boxes.append(Vector2(x, y))
	if area == 0:
		fault = Fault.new("no-board", "the board is empty")
	elif players.size() == 0:
		fault = Fault.new("no-player", "the rows show no player")
	elif players.size() > 1:
		fault = Fault.new("many-players", "a second player stands at " + _place(players[1]))
	else:
		_player = players[0]
		return Warehouse.new(grid, _player)
	return null


## The same at the stated size.
func _survey_filled(grid: Array) -> Warehouse:
	fault = StatedSize.fill(grid, _statement.width, _statement.height)
	return _survey(grid) if fault == null else null


func _check_level() -> void:
	var spare: int = warehouse.goals.size() - _boxes.size()
	if _boxes.size() == 0:
		fault = Fault.new("no-boxes", "the board has no boxes")
	elif spare < 0 or (spare > 0 and not _statement.has_spare_goals):
		var cause := "the boxes number %d, and the goals %d; `spare_goals` allows more goals"
		fault = Fault.new("box-goal-count", cause % [_boxes.size(), warehouse.goals.size()])
	elif not _statement.edge_is_wall and not _is_enclosed(warehouse):
		var cause := "the player can walk off the board at %s; `edge` can make that a wall"
		fault = Fault.new("not-enclosed", cause % _place(warehouse.point_of(warehouse.exit)))
	elif _statement.rows.may_end_in_indent and not _is_enclosed(warehouse):
		var cause := "the last line's spaces may be floor or an indent: write floor as `-`"
		fault = Fault.new("no-board", cause)
	elif _boxes.size() > MAX_BOXES:
		fault = Fault.new("too-large", "the limit for a board is %d boxes" % MAX_BOXES)


func _read_rows(rows: Rows) -> void:
	var grid := _notation.read(rows)
	fault = _notation.fault
	if fault != null:
		return
	var first := Notation.spacing(grid) if _is_spaced else Notation.NOT_SPACED
	if first != Notation.NOT_SPACED:
		grid = Notation.closed_up(grid, first)
	var layout := _survey_filled(grid) if _is_filled else _survey(grid)
	if fault != null:
		return
	# Rows may differ from the level's in how they pad its outside.
	var differences := warehouse.missing_from(layout) + layout.missing_from(warehouse)
	if differences.size() > 0:
		var cause := "the position's walls or goals are not the level's, at "
		fault = Fault.new("no-board", cause + _place(differences[0]))


func _read_pieces(position: Fields) -> void:
	var listed = position.value("boxes")
	if not Compat.is_list(listed) and not listed is Dictionary:
		fault = Fault.new("no-board", "the position's `boxes` are no list")
		return
	_player = _read_point(position.value("player"), "the player")
	_boxes = []
	for box in listed:
		_boxes.append(_read_point(box, "a box"))


func _read_point(point, piece: String) -> Vector2:
	if Compat.is_point(point) and Compat.is_whole(point.x) and Compat.is_whole(point.y):
		return Vector2(point.x, point.y)
	var cause := "%s is at %s, which is no vector of exactly whole numbers" % [piece, str(point)]
	fault = Fault.new("no-board", cause)
	return Vector2.ZERO


func _place_pieces() -> Array:
	var player := warehouse.square_at(_player)
	if not warehouse.is_in_room(player):
		fault = Fault.new("no-board", "the player at %s is not in the room" % str(_player))
	var squares := []
	for box in _boxes:
		var square := warehouse.square_at(box)
		if not warehouse.is_open(square) or square == player or squares.has(square):
			fault = Fault.new("no-board", "the box at %s is on no free floor" % str(box))
		squares.append(square)
	squares.sort()
	return squares + [player]


func _place(point: Vector2) -> String:
	return Rows.place(int(point.x), int(point.y))
