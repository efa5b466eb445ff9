## Finds a box that its neighbors hold off a goal for good.
##
## Why it loses nothing: of a group of boxes, each is taken away that could be pushed to a live
## square if only the group's were there. Suppose that a solution pushes one of those that are
## left. Until its first such push they have all stood still, so that box would have been taken
## away. Any group will do, so a small one keeps this cheap.

const DeadSquares = preload("dead_squares.gd")
const Warehouse = preload("warehouse.gd")

const MAX_GROUP := 6

var _warehouse: Warehouse
var _pushes: Array


func _init(warehouse: Warehouse, pushes_to_goal: Array) -> void:
	_warehouse = warehouse
	_pushes = pushes_to_goal


## Looks at `box`, which is in the room, and at those of `boxes` that touch it or each other.
func is_deadlock(box: int, boxes: Array) -> bool:
	var group := [box]
	# The loop also visits what it appends.
	for member in group:
		for next in _warehouse.neighbors[member]:
			if next in boxes and group.size() < MAX_GROUP and not next in group:
				group.append(next)
	if group.size() == 1:
		return false
	var place := 0
	while place < group.size():
		if not _can_move(group[place], group):
			place += 1
		elif place == 0:
			# Whatever is frozen without this box was so before it came.
			return false
		else:
			group.erase(group[place])
			place = 0
	for member in group:
		if _pushes[member] > 0:
			return true
	return false


func _can_move(box: int, group: Array) -> bool:
	for target in _warehouse.neighbors[box]:
		var stand: int = 2 * box - target
		if _pushes[target] == DeadSquares.DEAD or target in group or stand in group:
			continue
		if _warehouse.is_open(stand):
			return true
	return false
