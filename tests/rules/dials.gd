## The game of dials.mjs, as a GDScript module.

var inputs := ["select", "turn"]


func start(_level):
	var dials := [{"turns": 0}, {"turns": 0}]
	return {"dials": dials, "selected": dials[0]}


func step(state, input):
	if input == "select":
		state.selected = state.dials[1]
	else:
		state.selected.turns = 1


func won(state, level):
	return state.dials[1].turns == level.turns
