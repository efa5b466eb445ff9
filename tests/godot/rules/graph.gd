## The game of tests/rules/graph.mjs. A state is a node and one of its copies, each of which has
## its own names for the same moves.

func start(_level):
	return {"node": 0, "copy": 0}


func moves(state, level):
	var offered := []
	for edge in level.edges[state.node]:
		var place := offered.size()
		var next := {"node": edge[0], "copy": (state.copy + place) % 3}
		offered.append(["%d:%d" % [state.copy, place], next, edge[1]])
	return offered


func won(state, level):
	return state.node in level.wins


func key(state):
	return str(state.node)


func lower_bound(state, level):
	return INF if level.bounds[state.node] == null else level.bounds[state.node]
