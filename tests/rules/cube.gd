## The game of cube.mjs, as a GDScript module. The level's numbers are floats, as it is from JSON.

const BUSY_AT := 2000

var _expansions := 0


func start(_level):
	return [0, 0]


func moves(state, level):
	_expansions += 1
	if _expansions == BUSY_AT:
		print("busy")
	var side := int(level.side)
	var strides := []
	for stride in [1, side, side * side]:
		if int(float(state[0]) / stride) % side < side - 1:
			strides.append(stride)
	if state[0] % side > 0:
		strides.append(-1)
	var listed := []
	for index in strides.size():
		var next := [state[0] + strides[index], (state[1] + index) % int(level.get("copies", 3))]
		listed.append(["%d:%d" % [state[1], index], next])
	return listed


func won(state, level):
	return state[0] == int(pow(level.side, 3)) - 1


func key(state, level):
	for count in int(level.get("slow", 0)):
		str(count).repeat(9)
	return str(state[0])


func estimate(state, level):
	return level.get("guess", -state[0] / 7.0)
