## The game of graph_steps.mjs, as a GDScript module.

var inputs := ["wait", "0", "1", "2", "3", "4", "5"]

var _walking := Mode.new()


class Mode:
	var name := "walking"


class Walk:
	var mode: Mode
	var token := {"node": 0}
	var pieces := [token]


func start(_level):
	var walk := Walk.new()
	walk.mode = _walking
	walk.token["walk"] = walk
	return walk


func step(walk, input, level):
	if input == "wait":
		return true
	var edges: Array = level.edges[walk.token.node]
	if int(input) >= edges.size() or walk.mode != _walking or walk.token.walk != walk:
		return false
	walk.pieces[0].node = int(edges[int(input)][0])
	return true


func won(walk, level):
	return float(walk.token.node) in level.wins


func key(walk):
	return str(walk.token.node)


func lower_bound(walk, level):
	var bound = level.bounds[walk.token.node]
	return INF if bound == null else bound


func uses(walk, input, next, level):
	if input == "wait":
		return null
	return level.mechanics[walk.token.node][int(input)] + level.marks[next.token.node]
