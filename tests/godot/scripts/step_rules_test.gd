extends "suite.gd"
## Tests `set_rules` with rules that have `inputs` and `step`.


class Mode:
	var change := 0


class Walker:
	var places := [1]
	var same_places := places
	var mode: Mode
	var extra


## A game of getting from 1 to the level's number by adding one and doubling. It compares its modes
## by identity, and changes its state through one name while it reads it through another.
class Doubling:
	var inputs = ["wait", "add", "double"]
	var resting := Mode.new()
	var moving := Mode.new()

	func start(_goal):
		var walker := Walker.new()
		walker.mode = resting
		return walker

	func step(walker, input, goal):
		if input == "wait":
			return null
		if walker.mode != resting and walker.mode != moving:
			return false
		walker.mode = moving
		walker.same_places[0] += 1 if input == "add" else walker.places[0]
		return walker.places[0] <= goal

	func won(walker, goal):
		return walker.places[0] == goal


class OwnCopy:
	extends Doubling

	var shares := false

	func copy(walker):
		var copied := Walker.new()
		copied.places = walker.places if shares else walker.places.duplicate()
		copied.same_places = copied.places
		copied.mode = walker.mode
		return copied

	func key(walker):
		return walker.places[0]


class Replaying:
	extends OwnCopy

	var replay := true


class Pure:
	func inputs():
		return ["add"]

	func start(_goal):
		return {"count": 1}

	func step(state, _input):
		return {"count": state.count + 1}

	func won(_state):
		return false


## The second of two equal dials must be turned, and only a reference says which one is selected.
class Dials:
	var inputs = ["select", "turn"]

	func start(_level):
		var first := Mode.new()
		return {"first": first, "second": Mode.new(), "selected": first}

	func step(state, input):
		if input == "select":
			state.selected = state.second
		else:
			state.selected.change = 1

	func won(state):
		return state.second.change == 1


func test_the_default_key_shows_which_equal_part_a_state_refers_to():
	hinter.set_rules(Dials.new())
	equal(str(ask()), "winnable in 2, by select")


func test_a_step_changes_only_a_copy():
	var rules := Doubling.new()
	var walker = rules.start(13)
	hinter.set_rules(rules, 13)
	equal(str(ask(walker)), "winnable in 5, by add")
	equal(walker.places, [1])
	walker.places[0] = 3
	hinter.request(walker)
	walker.places[0] = 14
	equal(str(wait()), "winnable in 3, by double")
	equal(str(ask(walker)), "lost")


func test_a_state_may_contain_itself():
	var rules := Doubling.new()
	var walker = rules.start(13)
	walker.extra = weakref(walker)
	hinter.set_rules(rules, 13)
	equal(ask(walker).steps, 5)


func test_a_state_that_cannot_be_copied_needs_copy():
	var rules := OwnCopy.new()
	var walker = rules.start(13)
	walker.extra = RandomNumberGenerator.new()
	hinter.set_rules(Doubling.new(), 13)
	invalid(ask(walker), "rules-failed", "at `extra`: keep it out of the state, or define `copy`")
	hinter.set_rules(rules, 13)
	equal(ask(walker).steps, 5)


func test_mistakes_are_reported():
	var sharing := OwnCopy.new()
	sharing.shares = true
	hinter.set_rules(sharing, 13)
	invalid(ask(), "rules-failed", "must share no part")
	hinter.set_rules(Pure.new())
	invalid(ask(), "rules-failed", "returned a new one")
	invalid(ask(5), "rules-failed", "nothing to change")
	var unnamed := Doubling.new()
	unnamed.inputs = [1, 2]
	hinter.set_rules(unnamed, 13)
	invalid(ask(), "rules-failed", "`inputs` must be a list")


func test_replay_is_refused():
	hinter.set_rules(Replaying.new(), 13)
	invalid(ask(), "rules-failed", "restart the player's own game")
