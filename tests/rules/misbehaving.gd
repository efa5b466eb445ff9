## The game of misbehaving.mjs, as a GDScript module.

var _calls := 0


func start(level):
	match level.get("fault"):
		"start-throws":
			return level.board
		"no-start":
			return null
		"unrepeatable":
			_calls += 1
			return [-_calls]
	return [0]


func moves(state, level):
	var fault = level.get("fault")
	var next := [state[0] + 1]
	if fault == "throws" and state[0] == 2:
		return state.moves
	if fault == "crashes" and state[0] == 2:
		OS.kill(OS.get_process_id())
	if fault == "mutates":
		state[0] += 1
	if fault == "mutates-and-undoes":
		state[0] += 1
		next = state
		state[0] -= 1
	while fault == "hangs":
		OS.delay_msec(10)
	var wrong := {
		"moves-not-list": 1,
		"move-shape": ["up"],
		"move-name": [[1, next]],
		"negative-cost": [["up", next, -1]],
		"fraction-cost": [["up", next, 0.5]],
		"repeated-name": [["up", next], ["up", next]],
	}
	return wrong.get(fault, [["up", next]])


func won(state, level):
	if level.get("fault") == "prints":
		print("::error::text")
	if level.get("fault") == "won-not-boolean":
		return 1
	return state[0] == 3


func key(state, level):
	if level.get("fault") == "key-not-text":
		return state
	return str(2 if level.get("fault") == "key-merges" and state[0] > 2 else state[0])


func lower_bound(state, level):
	if level.get("fault") == "bound-not-number":
		return "far"
	return 3 if level.get("fault") == "bound-too-high" and state[0] == 1 else 0


func draw(_state, level):
	return [1] if level.get("fault") == "draw-not-rows" else []
