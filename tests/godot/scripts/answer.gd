extends SceneTree
## Prints the hint for each of questions.cfg, with what it took.
##
## A question has `level`, and perhaps `settings`, `position` and `budget`. With `rules`, the name
## of a script, it may have the moves that were played as `after`.

const Compat = preload("../addons/pargate/compat.gd")
const Hinter = preload("../addons/pargate/hinter.gd")

var _clock := Compat.clock()
var _time := 0
var _longest := 0


func _initialize():
	var file := ConfigFile.new()
	if file.load("res://questions.cfg") == OK:
		for question in file.get_value("test", "questions"):
			_answer(question)
	quit()


func _answer(question):
	var hinter := Hinter.new()
	hinter.budget = question.get("budget", hinter.budget)
	_time = 0
	_longest = 0
	var position = question.get("position")
	if question.has("rules"):
		var rules = load("res://rules/%s.gd" % question.rules).new()
		position = _play(rules, question.level, question.get("after", []))
		_timed(hinter, "set_rules", [rules, question.level])
	else:
		_timed(hinter, "set_level", [question.level, question.get("settings", {})])
	_timed(hinter, "request", [position])
	var hint = null
	var frames := 0
	while hint == null:
		hint = _timed(hinter, "advance", [])
		frames += 1
	var time := _time
	# The slices that free the search count towards the longest.
	while hinter._spent.size() > 0:
		_timed(hinter, "advance", [])
	var words := [hint.verdict, hint.move, hint.code]
	var numbers := [hint.steps, hint.lower_bound, time, frames, _longest]
	print("answer\t%s\t%s\t%s\t%d\t%d\t%d\t%d\t%d" % (words + numbers))
	hinter.free()


func _play(rules, level, names):
	var state = rules.start(level)
	for name in names:
		for move in rules.moves(state, level):
			if move[0] == name:
				state = move[1]
	return state


func _timed(hinter, method, arguments):
	var start = _clock.get_ticks_usec()
	var result = hinter.callv(method, arguments)
	var took = _clock.get_ticks_usec() - start
	_time += took
	_longest = int(max(_longest, took))
	return result
