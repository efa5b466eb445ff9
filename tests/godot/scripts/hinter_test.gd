extends "suite.gd"
## Tests PargateHinter's requests, cache, budget and time slices.

const Sokoban = preload("../rules/plain_sokoban.gd")

const LEVEL := {
	"par": 44,
	"rows": ["########", "# @##  #", "# $   $#", "# #$  .#", "# # #  #", "#  .#. #", "########"],
}


## Rules that count up without end, and also a fake clock on which each move takes a millisecond.
class TimedCounter:
	var now := 0

	func get_ticks_usec():
		return now

	func start(_level):
		return 0

	func moves(state):
		now += 1000
		return [["up", state + 1]]

	func won(state, goal):
		return state == goal


## Requests the next hint from within the signal's handler.
class Follower:
	var hinter
	var steps := []

	func on_hint_ready(hint):
		steps.append(hint.steps)
		if hint.move != "":
			hinter.request(steps.size())


## Rules that cancel the request from within `key`.
class Cancelling:
	extends TimedCounter

	var hinter

	func key(state):
		hinter.cancel()
		return state


func test_following_the_hints_wins_at_par_and_costs_one_search():
	var game := Sokoban.new(LEVEL.rows)
	var position := game.start
	equal(hint_for(LEVEL.rows).work > 0, true)
	for played in LEVEL.par:
		var hint := ask(position)
		equal([hint.steps, hint.work], [LEVEL.par - played, 0])
		position = game.step(position, hint.direction)
		equal(position.player, hint.square)
	equal([game.is_won(position), str(ask(position))], [true, "won"])


func test_going_back_to_an_earlier_answer_costs_no_search():
	var rows := "######|#@   #|# $  #|# $..#|#    #|######"
	var elsewhere := "######|#   @#|# $  #|# $..#|#    #|######"
	var lost := "######|#@   #|#    #|#  ..#|# $$ #|######"
	hinter.set_level(rows)
	for position in [rows, elsewhere]:
		equal(ask(position).work > 0, true)
	equal(str(ask(lost)), "lost")
	for position in [rows, elsewhere, lost]:
		equal(ask(position).work, 0)


func test_the_latest_sixteen_solutions_are_kept():
	hinter.set_rules(TimedCounter.new(), 50)
	for count in range(49, 32, -1):
		ask(count)
	equal(hinter._cache._solutions.size(), 16)


func test_another_level_is_not_answered_from_the_cache():
	equal(hint_for("#######|#@$ . #|#######").steps, 2)
	equal(hint_for("#######|#@$  .#|#######").steps, 3)


func test_each_pruning_proves_a_loss_without_a_search():
	var dead_square := "######|#@$  #|#  . #|######"
	var frozen := "#######|#.$$. #|#  @  #|#######"
	for rows in [dead_square, frozen, "2 1 3 4|5 6 7 8|9 10 11 12|13 14 15 _", "2 1 3 _"]:
		var hint := hint_for(rows)
		equal([hint.verdict, hint.work], [Hint.LOST, 0])


func test_a_spent_budget_is_undecided_until_it_is_raised():
	hinter.budget = 50
	var hint := hint_for(LEVEL.rows)
	equal([hint.verdict, hint.steps, hint.move], [Hint.UNDECIDED, -1, ""])
	equal(hint.lower_bound > 0 and hint.lower_bound <= LEVEL.par, true)
	equal([str(ask()), ask().work], [str(hint), 0])
	hinter.budget = 100000
	equal(ask().steps, LEVEL.par)


func test_a_slice_keeps_to_its_time_limit():
	var rules := TimedCounter.new()
	hinter._clock = rules
	hinter.set_rules(rules, 100)
	hinter.request()
	equal(rules.now, 0)
	while hinter.is_searching():
		var before := rules.now
		hinter.advance()
		equal(rules.now - before <= hinter.slice_usec, true)
	equal(ask().steps, 100)


func test_the_size_of_a_slice_changes_nothing():
	var whole := hint_for(LEVEL.rows)
	hinter.slice_usec = 0
	var sliced := hint_for(LEVEL.rows)
	equal([str(sliced), sliced.work], [str(whole), whole.work])


func test_asking_again_continues_the_search():
	hinter.slice_usec = 0
	hinter.set_rules(TimedCounter.new(), 50)
	var hint: Hint = null
	for _frame in 500:
		if hint == null:
			hinter.request()
			hint = hinter.advance()
	equal(str(hint), "winnable in 50, by up")


func test_only_the_latest_request_is_answered():
	hinter.slice_usec = 0
	hinter.set_rules(TimedCounter.new(), 50)
	hinter.request()
	for _frame in 10:
		equal(hinter.advance(), null)
	equal(ask(47).steps, 3)
	equal(hinter.advance(), null)


func test_a_cancelled_search_gives_nothing_and_is_freed_in_slices():
	var rules := TimedCounter.new()
	hinter._clock = rules
	hinter.slice_usec = 1000 * 1000
	hinter.set_rules(rules, -1)
	hinter.request()
	hinter.advance()
	var search = weakref(hinter._job)
	hinter.cancel()
	hinter.slice_usec = 0
	var slices := 0
	while search.get_ref() != null and slices < 1000:
		equal([hinter.advance(), hinter.is_searching()], [null, false])
		slices += 1
	equal([rules.now, slices > 5, search.get_ref()], [1000 * 1000, true, null])


func test_many_short_searches_leave_nothing_behind():
	for _round in 200:
		hint_for("######|#@$ .#|######")
	equal(hinter._jobs_to_free.size() <= 1, true)


func test_a_budget_that_is_raised_during_a_search_counts():
	hinter.set_rules(TimedCounter.new(), 50)
	hinter.budget = 5
	hinter.request()
	hinter.budget = 500
	equal(ask().steps, 50)


func test_the_signal_comes_once_and_its_handler_may_ask_again():
	var follower := Follower.new()
	follower.hinter = hinter
	if Engine.get_version_info().major > 3:
		hinter.get("hint_ready").connect(follower.get("on_hint_ready"))
	else:
		hinter.call("connect", "hint_ready", follower, "on_hint_ready")
	hinter.set_rules(TimedCounter.new(), 3)
	hinter.request()
	equal(follower.steps, [])
	wait()
	equal(follower.steps, [3, 2, 1, 0])


func test_a_request_that_is_cancelled_during_its_last_step_gives_nothing():
	var rules := Cancelling.new()
	rules.hinter = Hinter.new()
	hinter.set_rules(rules, 3)
	equal(ask().steps, 3)
	rules.hinter.free()
	rules.hinter = hinter
	equal(ask(), null)
