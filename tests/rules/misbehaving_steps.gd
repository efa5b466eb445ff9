## The game of misbehaving_steps.mjs, as a GDScript module. Godot 3 has no closures, so `_first`
## plays the part of one.

var _outside := []
var _first := {}


func start(level):
	var fault = level.get("fault")
	_outside.clear()
	if fault == "nothing-to-change":
		return 0
	var state := {"a": 0, "b": 0}
	if fault == "uncopyable":
		state["dice"] = RandomNumberGenerator.new()
	_first = state
	return state


func inputs(_state, level):
	return [1, 2] if level.get("fault") == "inputs-not-names" else ["a", "b", "wait", "refused"]


func step(state, input, level):
	var fault = level.get("fault")
	if input == "refused":
		state.a = 3
		return false
	if input == "wait":
		return null
	if fault == "returns-new-state":
		return {"a": state.a + 1, "b": state.b}
	if fault == "throws" and state.a == 2:
		return state.step
	if input == "a":
		state.a += 1
	elif fault == "shared-closure":
		_first.b += 1
	elif fault == "global":
		_outside.append(input)
		state.b = _outside.size()
	else:
		state.b += 1
	return true


func won(state):
	return state.a + state.b >= 3


func key(state, level):
	return str(state.a) if level.get("fault") == "key-omits" else "%d %d" % [state.a, state.b]
