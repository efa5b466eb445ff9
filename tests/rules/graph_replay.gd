## The game of graph_replay.mjs, as a GDScript module.

var replay := true

var _node := 0
var _previous := 0
var _edges := []


func start(level):
	_node = 0
	_edges = level.edges
	level.erase("edges")


func inputs(_state):
	var names := []
	for index in _edges[_node].size():
		names.append(str(index))
	return names


func step(_state, input):
	_previous = _node
	_node = int(_edges[_node][int(input)][0])


func won(_state, level):
	return float(_node) in level.wins


func key(_state):
	return str(_node)


func uses(_state, input, _next, level):
	return level.mechanics[_previous][int(input)] + level.marks[_node]
