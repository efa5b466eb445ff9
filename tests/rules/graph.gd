## The game of graph.mjs, as a GDScript module. The level's numbers are floats, as it is from JSON.

func start(_level):
	return [0, 0]


func moves(state, level):
	var listed := []
	for edge in level.edges[state[0]]:
		var index := listed.size()
		listed.append(
			["%d:%d" % [state[1], index], [int(edge[0]), (state[1] + index) % 3], edge[1]]
		)
	return listed


func won(state, level):
	return float(state[0]) in level.wins


func key(state):
	return str(state[0])


func lower_bound(state, level):
	return INF if level.bounds[state[0]] == null else level.bounds[state[0]]


func uses(state, name, next, level):
	return level.mechanics[state[0]][int(name[2])] + level.marks[next[0]]
