extends "suite.gd"
## Tests `set_rules`, with correct rules and with each kind of mistake that the addon detects.

const Graph = preload("../rules/graph.gd")


## A game of getting from 1 to the level's number by adding one and doubling. A test can override
## the result of any method through `answers`.
class Doubling:
	var answers := {}

	func start(_goal):
		return answers.get("start", {"count": [1]})

	func moves(state, goal):
		var listed := []
		for count in [state.count[0] + 1, state.count[0] * 2]:
			if count <= goal:
				listed.append([["add", "double"][listed.size()], {"count": [count]}])
		return answers.get("moves", listed)

	func won(state, goal):
		return answers.get("won", state.count[0] == goal)


class WithKeyAndBound:
	extends Doubling

	func key(state):
		return answers.get("key", state.count[0] % answers.get("fold", 1000))

	func lower_bound(state):
		return answers.get("bounds", {}).get(state.count[0], 0)


## Makes each move on a shallow copy, and so changes the state that it was given.
class ShallowCopying:
	extends Doubling

	var changes := [1]

	func moves(state, _goal):
		var listed := []
		for change in changes:
			var next = state.duplicate()
			next.count[0] += change
			listed.append([str(change), next])
		return listed


## Returns the given state as the next one, like rules that make a move in place and then undo it.
class Undoing:
	extends Doubling

	func moves(state, _goal):
		return [["add", state]]


## Changes a shared part of the state, which its key leaves out.
class HiddenSharing:
	extends ShallowCopying

	func key(_state):
		return ""

	func lower_bound(_state):
		return INF


## Sorts the state in place within `key`.
class SortingKey:
	extends Doubling

	func moves(state, _goal):
		return [["add", {"count": [state.count[0] + 2, state.count[1]]}]]

	func won(state, _goal):
		return state.count[1] == 3

	func key(state):
		state.count.sort()
		return str(state)


## Reports a win only the first time that it sees one.
class Nondeterministic:
	extends Doubling

	var calls := 0

	func won(state, goal):
		calls += int(state.count[0] == goal)
		return calls == 1


class Counter:
	var count := 0


class UnkeyedObjects:
	func start(_goal):
		return Counter.new()

	func moves(state):
		var next := Counter.new()
		next.count = state.count + 1
		return [["up", next]] if next.count < 5 else []

	func won(state, goal):
		return state.count == goal


class KeyedObjects:
	extends UnkeyedObjects

	func key(state):
		return str(state.count)


class ExtraParameter:
	extends Doubling

	func key(_state, _goal, _more):
		return ""


func test_three_methods_are_enough():
	hinter.set_rules(Doubling.new(), 13)
	var hint := ask({"count": [3]})
	equal([str(hint), hint.direction], ["winnable in 3, by double", Vector2.ZERO])
	equal([ask().steps, str(ask({"count": [14]}))], [5, "lost"])


func test_the_game_may_change_its_state_during_the_search():
	var state := {"count": [3]}
	hinter.set_rules(Doubling.new(), 13)
	hinter.request(state)
	state.count[0] = 12
	equal(wait().steps, 3)


func test_a_move_has_the_name_that_the_latest_state_gives_it():
	hinter.set_rules(Graph.new(), {"edges": [[[1, 1]], []], "wins": [1], "bounds": [0, 0]})
	hinter.request({"node": 0, "copy": 1})
	equal(ask({"node": 0, "copy": 2}).move, "2:0")
	equal(ask({"node": 0, "copy": 0}).move, "0:0")


func test_a_large_bound_is_not_rounded():
	var cost := 16777219
	var level := {"edges": [[[1, cost]], []], "wins": [1], "bounds": [cost * 1.0, 0]}
	hinter.set_rules(Graph.new(), level)
	equal(ask().steps, cost)


func test_a_packed_state_is_copied_too():
	var state = "a b".split(" ")
	var copy = Hinter.Compat.deep_copy(state)
	state[0] = "c"
	equal(copy[0], "a")


func test_the_default_key_is_the_whole_state():
	var key = Hinter.OwnRules.DefaultKey
	equal(key.of({"a": 1, "b": [Vector2.ONE]}), key.of({"b": [Vector2.ONE], "a": 1}))
	var lookalikes := [1, "1", 1.0, 1.0 + 1e-12, true, null, "", [], {}, [[]], [1], [1, 2], [12]]
	lookalikes += [[[1], 2], [[1, 2]], {1: 2}, ["a,b"], ["a", "b"], "a b".split(" "), Vector2(1, 2)]
	var keys := {}
	for value in lookalikes:
		keys[key.of(value)] = true
	equal([keys.size(), keys.has(key.NO_KEY)], [lookalikes.size(), false])


func test_only_the_engines_own_objects_need_a_key():
	hinter.set_rules(UnkeyedObjects.new(), 3)
	equal(ask().steps, 3)
	invalid(ask({"dice": [RandomNumberGenerator.new()]}), "rules-failed", "`dice[0]`, so the rules")
	hinter.set_rules(KeyedObjects.new(), 3)
	equal(ask().steps, 3)
	hinter.set_rules(KeyedObjects.new(), 9)
	equal(str(ask()), "lost")


func test_an_object_that_changes_during_the_search_is_reported():
	var state := Counter.new()
	hinter.set_rules(KeyedObjects.new(), 3)
	hinter.request(state)
	state.count = 1
	invalid(wait(), "bad-request", "pass a copy")


func test_unusable_rules_are_reported():
	for rules in [null, 5, Doubling]:
		hinter.set_rules(rules)
		invalid(ask(), "rules-failed", "must be an object")
	hinter.set_rules(Counter.new())
	invalid(ask(), "rules-failed", "no method")
	hinter.set_rules(ExtraParameter.new())
	invalid(ask(), "rules-failed", "`key` must take")


func test_a_result_of_the_wrong_type_is_reported():
	invalid(_hint_with({"start": null}), "rules-refused", "no state")
	invalid(_hint_with({"won": 1}), "rules-failed", "`won` must return")
	invalid(_hint_with({"key": [1]}), "rules-failed", "`key` must return")
	invalid(_hint_with({"bounds": {1: "far"}}), "rules-failed", "`lower_bound` must return")
	var next := {"count": [2]}
	for moves in [null, ["a"], [["a"]], [[1, next]], [["a", null]], [["a", next, -1]]]:
		invalid(_hint_with({"moves": moves}), "rules-failed", "`moves` must return")
	invalid(_hint_with({"moves": [["a", next, 0.5]]}), "rules-failed", "whole cost")
	invalid(_hint_with({"moves": [["a", next], ["a", next]]}), "rules-failed", "the name `a`")


func test_a_key_or_a_bound_that_hides_a_win_never_says_lost():
	equal(_hint_with({}).steps, 5)
	invalid(_hint_with({"fold": 2}), "rules-failed", "a win in 5 was missed")
	invalid(_hint_with({"bounds": {2: INF}}), "rules-failed", "a win in 5 was missed")
	invalid(_hint_with({"bounds": {2: 50}}), "rules-failed", "too high")


func test_a_bound_that_hides_the_shortest_win_gives_no_longer_one():
	invalid(_hint_with({"bounds": {3: 50}}), "rules-failed", "a win in 5 was missed")


func test_mutating_or_nondeterministic_rules_are_reported():
	for changes in [[1], [1, -1]]:
		var rules := ShallowCopying.new()
		rules.changes = changes
		hinter.set_rules(rules, 13)
		invalid(ask(), "rules-failed", "deep copy")
	for rules in [Undoing.new(), HiddenSharing.new()]:
		hinter.set_rules(rules, 13)
		invalid(ask(), "rules-failed", "deep copy")
	hinter.set_rules(SortingKey.new(), 13)
	for count in [[3, 1], [1, 2]]:
		invalid(ask({"count": count}), "rules-failed", "`key` changed")
	hinter.set_rules(Nondeterministic.new(), 13)
	invalid(ask(), "rules-failed", "differently")


func _hint_with(answers) -> Hint:
	var rules := WithKeyAndBound.new()
	rules.answers = answers
	hinter.set_rules(rules, 13)
	return ask()
