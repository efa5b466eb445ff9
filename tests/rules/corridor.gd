## The game of corridor.mjs, as a GDScript module.

var inputs := ["left", "right"]

var _lamp := Lamp.new()
var _starts := 0


class Lamp:
	var name := "lamp"


func start(level):
	var state := {"x": 0}
	if level.has("counter"):
		state["score"] = {"steps": 0}
	if level.has("history"):
		state["history"] = []
	if level.has("circle"):
		state["self"] = {"owner": state}
	if level.has("callback"):
		# Godot 3 has a FuncRef where Godot 4 has a Callable.
		var is_godot_3 := ClassDB.class_exists("FuncRef")
		var roll = ClassDB.call("instance", "FuncRef") if is_godot_3 else get("won")
		state["engine"] = {"dice": {"roll": roll}}
	if level.has("serial"):
		_starts += 1
		state["serial"] = _starts
	return state


func step(state, input, level):
	var x: int = state.x + (-1 if input == "left" else 1)
	var is_walled: bool = level.has("walled") and x == level.length
	if x < 0 or is_walled or (level.has("limit") and state.score.steps >= level.limit):
		return false
	state.x = int(level.length) if state.get("held") == _lamp and x == level.lamp + 2 else x
	if level.has("lamp") and x == level.lamp:
		state["held"] = _lamp
	if level.has("counter"):
		state.score.steps += 1
	if level.has("history"):
		state.history.append(0)
	return true


func won(state, level):
	return state.x == level.length


## This is not the export of that name, which takes a move.
func uses(item):
	return item == "lamp"
