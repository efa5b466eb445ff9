## The game of cube_steps.mjs, as a GDScript module.

var replay = false
var inputs := ["0", "1", "2"]

var _steps := 0


func start(_level):
	return [0, 0, 0]


func step(place, axis, level):
	_steps += 1
	if _steps == int(level.busy):
		print("busy")
	if place[int(axis)] < level.side - 1:
		place[int(axis)] += 1


func won(place, level):
	return place.min() == int(level.side) - 1


func key(place):
	return str(place)
