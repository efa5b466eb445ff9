extends SceneTree
## Prints the hint for each of questions.cfg, with what it took.
##
## A question has `level`, and perhaps `settings`, `position` and `budget`. With `rules`, the name
## of a script, it may have the moves that were played as `after`. With `remembers`, it is of the
## same level as the question before, whose hinter it keeps.

const Compat = preload("../addons/pargate/compat.gd")
const Hinter = preload("../addons/pargate/hinter.gd")

var _clock := Compat.clock()
var _hinter := Hinter.new()
var _time := 0
var _longest := 0


func _initialize():
	var file := ConfigFile.new()
	if file.load("res://questions.cfg") == OK:
		for question in file.get_value("test", "questions"):
			_answer(question)
	_hinter.free()
	quit()


func _answer(question):
	_time = 0
	_longest = 0
	var rules = load("res://rules/%s.gd" % question.rules).new() if question.has("rules") else null
	var position = question.get("position")
	if rules != null:
		position = _play(rules, question.level, question.get("after", []))
	if not question.get("remembers", false):
		_start_afresh(question, rules)
	_timed("request", [position])
	var hint = null
	var frames := 0
	while hint == null:
		hint = _timed("advance", [])
		frames += 1
	var time := _time
	# The slices that free the search count towards the longest.
	while _hinter._spent.size() > 0:
		_timed("advance", [])
	var words := [hint.verdict, hint.move, hint.code]
	var numbers := [hint.steps, hint.lower_bound, hint.work, time, frames, _longest]
	print("answer\t%s\t%s\t%s\t%d\t%d\t%d\t%d\t%d\t%d" % (words + numbers))


func _start_afresh(question, rules):
	_hinter.free()
	_hinter = Hinter.new()
	_hinter.budget = question.get("budget", _hinter.budget)
	if rules != null:
		_timed("set_rules", [rules, question.level])
	else:
		_timed("set_level", [question.level, question.get("settings", {})])


func _play(rules, level, names):
	var state = rules.start(level)
	for name in names:
		for move in rules.moves(state, level):
			if move[0] == name:
				state = move[1]
	return state


func _timed(method, arguments):
	var start = _clock.get_ticks_usec()
	var result = _hinter.callv(method, arguments)
	var took = _clock.get_ticks_usec() - start
	_time += took
	_longest = int(max(_longest, took))
	return result
