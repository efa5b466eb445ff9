extends "../search/game.gd"
## Sliding tiles. A state is its key: the homes of the tiles, square by square, packed.

const Arrangement = preload("arrangement.gd")
const Conflicts = preload("conflicts.gd")
const Fields = preload("../grid/fields.gd")
const Packer = preload("../grid/packer.gd")
const Parity = preload("parity.gd")
const Rows = preload("../grid/rows.gd")
const Statement = preload("../grid/statement.gd")
const Tray = preload("tray.gd")

const SLIDES := "lurd"

var _start: Arrangement
var _home_of := {}
var _tray: Tray
var _conflicts: Conflicts
var _packer: Packer
var _won


func _init(statement: Statement) -> void:
	_start = Arrangement.new(statement.rows)
	fault = _start.fault
	if _start.height == 1 and statement.width > 0 and statement.width < _start.width:
		fail("no-board", "the tiles stand in one row, which is longer than the stated width")
	var goal := _read_goal(statement.goal) if fault == null else []
	if fault != null:
		return
	for square in goal.size():
		_home_of[goal[square]] = square
	_tray = Tray.new(_start.width, _start.height, _home_of[0])
	_conflicts = Conflicts.new(_tray)
	# The last square follows from the others, and without it a 4x4 board fits one int.
	_packer = Packer.new(goal.size() - 1, goal.size())
	_won = _packer.pack(range(goal.size()))


func state_at(position):
	var arrangement := _start if typeof(position) == TYPE_NIL else _read(position)
	fault = arrangement.fault
	if not arrangement.is_sized_like(_start):
		fail("no-board", "the position does not have this level's size")
	if fault != null:
		return null
	var homes := []
	for number in arrangement.numbers:
		homes.append(_home_of[number])
	return _packer.pack(homes)


func is_won(state) -> bool:
	return state == _won


func moves(state) -> Array:
	var homes := _homes(state)
	var blank := homes.find(_tray.blank_home)
	var slides := []
	for direction in 4:
		var tile = _tray.neighbors[blank][direction]
		if tile != null:
			slides.append([SLIDES[direction], _packer.pack(_slid(homes, tile, blank)), 1])
	return slides


func lower_bound(state) -> int:
	var homes := _homes(state)
	return HOPELESS if Parity.rules_out(_tray, homes) else _conflicts.lower_bound(homes)


func expand(frontier: Frontier) -> int:
	var homes := _homes(frontier.state)
	var blank := homes.find(_tray.blank_home)
	var tried := 0
	for tile in _tray.neighbors[blank]:
		if tile == null:
			continue
		tried += 1
		var slid := _slid(homes, tile, blank)
		var next = _packer.pack(slid)
		if frontier.is_cheaper(next, 1):
			var bound: int = frontier.bound + _conflicts.change(homes, slid, tile, blank)
			frontier.add(next, next, 1, bound)
	# A larger board takes longer for each, and is charged for it.
	return tried * (1 + (homes.size() >> 5))


func mover(state) -> Vector2:
	var blank := _homes(state).find(_tray.blank_home)
	return Vector2(_tray.column_of[blank], _tray.row_of[blank])


## Flat cells have the level's width.
func _read(rows) -> Arrangement:
	return Arrangement.new(Rows.new(Fields.new(rows).boards(), _start.width))


## Its numbers. The default is 1 to n with the blank last.
func _read_goal(rows) -> Array:
	if typeof(rows) == TYPE_NIL:
		return range(1, _start.numbers.size()) + [0]
	var goal := _read(rows)
	if goal.fault != null:
		fail("bad-tiles", "in the goal, " + goal.fault.message)
	elif not goal.is_sized_like(_start):
		fail("bad-tiles", "the goal does not have the board's size")
	return goal.numbers


func _homes(state) -> Array:
	var homes := _packer.unpack(state)
	var last := (homes.size() * (homes.size() + 1)) >> 1
	for home in homes:
		last -= home
	homes.append(last)
	return homes


func _slid(homes: Array, from: int, blank: int) -> Array:
	var slid := homes.duplicate()
	slid[blank] = homes[from]
	slid[from] = homes[blank]
	return slid
