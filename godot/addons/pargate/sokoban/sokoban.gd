extends "../search/game.gd"
## Sokoban. A state is its key: the squares of the boxes in order and of the player, packed.
##
## The search goes from push to push, and pays for the walk between them. Why that loses nothing:
## a shortest solution ends with a push, and takes a shortest walk to each.

const DeadSquares = preload("dead_squares.gd")
const Frozen = preload("frozen.gd")
const Packer = preload("../grid/packer.gd")
const Reader = preload("reader.gd")
const Statement = preload("../grid/statement.gd")
const Warehouse = preload("warehouse.gd")

const WALKS := "lurd"
const PUSHES := "LURD"
## In a table of walks, a square that the player cannot reach, and one that is not free.
const UNREACHED := -1
const BLOCKED := -2

var _reader: Reader
var _warehouse: Warehouse
var _packer: Packer
var _pushes_to_goal: Array
var _frozen: Frozen
var _no_walks := []


func _init(statement: Statement) -> void:
	_reader = Reader.new(statement)
	fault = _reader.fault
	if fault != null:
		return
	_warehouse = _reader.warehouse
	_packer = Packer.new(_reader.start.size(), _warehouse.ground.size())
	_pushes_to_goal = DeadSquares.pushes_to_goal(_warehouse)
	_frozen = Frozen.new(_warehouse, _pushes_to_goal)
	for square in _warehouse.ground.size():
		_no_walks.append(UNREACHED if _warehouse.is_in_room(square) else BLOCKED)


func state_at(position):
	if typeof(position) == TYPE_NIL:
		return _packer.pack(_reader.start)
	var squares := _reader.read_position(position)
	fault = _reader.fault
	return _packer.pack(squares) if fault == null else null


func is_won(state) -> bool:
	for box in _boxes(state):
		if not _warehouse.is_goal(box):
			return false
	return true


func moves(state) -> Array:
	var boxes := _boxes(state)
	var player := _player(state)
	var steps := []
	for direction in 4:
		var next: int = player + _warehouse.offsets[direction]
		var beyond: int = next + _warehouse.offsets[direction]
		if not next in boxes:
			if _warehouse.is_open(next):
				steps.append([WALKS[direction], _packer.pack(boxes + [next]), 1])
		elif _warehouse.is_open(beyond) and not beyond in boxes:
			steps.append([PUSHES[direction], _packer.pack(_moved(boxes, next, beyond) + [next]), 1])
	return steps


func lower_bound(state) -> int:
	var boxes := _boxes(state)
	var bound := 0
	for box in boxes:
		if _pushes_to_goal[box] == DeadSquares.DEAD:
			return HOPELESS
		if _warehouse.is_in_room(box) and _frozen.is_deadlock(box, boxes):
			return HOPELESS
		bound += _pushes_to_goal[box]
	return bound


func expand(frontier: Frontier) -> int:
	var boxes := _packer.unpack(frontier.state)
	var player: int = boxes.pop_back()
	var walks := _walks(player, boxes)
	var tried := 0
	for box in boxes:
		for offset in _warehouse.offsets:
			var walk: int = walks[box - offset]
			var target: int = box + offset
			if walk < 0 or walks[target] == BLOCKED or _pushes_to_goal[target] == DeadSquares.DEAD:
				continue
			tried += 1
			var moved := _moved(boxes, box, target)
			var next = _packer.pack(moved + [box])
			if frontier.is_cheaper(next, walk + 1) and not _frozen.is_deadlock(target, moved):
				var bound: int = frontier.bound + _pushes_to_goal[target] - _pushes_to_goal[box]
				frontier.add(next, next, walk + 1, bound)
	# A larger board, or one with more boxes, takes longer for each, and is charged for it.
	return (walks.size() >> 5) + tried * (1 + (boxes.size() >> 3))


func names_between(state, next_key) -> Array:
	var boxes := _boxes(state)
	var walks := _walks(_player(state), boxes)
	var pushed := _player(next_key)
	var push := 0
	for box in _boxes(next_key):
		if not box in boxes:
			push = box - pushed
	var names := [PUSHES[_warehouse.offsets.find(push)]]
	var square := pushed - push
	while walks[square] > 0:
		var direction := 0
		while walks[square - _warehouse.offsets[direction]] != walks[square] - 1:
			direction += 1
		names.append(WALKS[direction])
		square -= _warehouse.offsets[direction]
	return names


func mover(state) -> Vector2:
	return _warehouse.point_of(_player(state))


func _boxes(state) -> Array:
	var squares := _packer.unpack(state)
	squares.pop_back()
	return squares


func _player(state) -> int:
	return _packer.unpack(state).back()


func _moved(boxes: Array, from: int, to: int) -> Array:
	var moved := boxes.duplicate()
	moved[moved.find(from)] = to
	moved.sort()
	return moved


## For each square, the fewest steps to it without a push.
func _walks(player: int, boxes: Array) -> Array:
	var neighbors := _warehouse.neighbors
	var walks := _no_walks.duplicate()
	for box in boxes:
		walks[box] = BLOCKED
	walks[player] = 0
	var reached := [player]
	# The loop also visits what it appends.
	for square in reached:
		var walk: int = walks[square] + 1
		for next in neighbors[square]:
			if walks[next] == UNREACHED:
				walks[next] = walk
				reached.append(next)
	return walks
