## Standard Sokoban, as a game that knows nothing of pargate would write it.
##
## A position is `{player = Vector2, boxes = [Vector2]}`, and is never changed.

var size := Vector2.ZERO
var walls := {}
var goals := []
var start := {"player": Vector2.ZERO, "boxes": []}


func _init(rows: Array) -> void:
	size.y = rows.size()
	for y in rows.size():
		var row: String = rows[y]
		size.x = max(size.x, row.length())
		for x in row.length():
			var square := Vector2(x, y)
			if row[x] == "#":
				walls[square] = true
			if row[x] in ".*+":
				goals.append(square)
			if row[x] in "$*":
				start.boxes.append(square)
			if row[x] in "@+":
				start.player = square


## Returns the position after a step, or an empty Dictionary if the step is blocked.
func step(position: Dictionary, direction: Vector2) -> Dictionary:
	var next: Vector2 = position.player + direction
	var boxes: Array = position.boxes.duplicate()
	if walls.has(next):
		return {}
	if next in boxes:
		var beyond := next + direction
		if walls.has(beyond) or beyond in boxes:
			return {}
		boxes[boxes.find(next)] = beyond
	return {"player": next, "boxes": boxes}


func is_won(position: Dictionary) -> bool:
	for box in position.boxes:
		if not box in goals:
			return false
	return true
