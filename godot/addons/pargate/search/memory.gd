## What has been found out about one level, so that no question needs a second search.

const Hint = preload("../hint.gd")
const Route = preload("route.gd")

## More than the latest, so that undoing back to an earlier solution costs no search either.
const ROUTES_KEPT := 16

## Newest first, so that hints which lead off one route onto another never lead back.
var _routes := []
var _lost := {}
var _budgets_spent := {}
var _lower_bounds := {}


## Null if it takes a search.
func recall(state, key, budget: int) -> Hint:
	for route in _routes:
		if route.passes(key):
			return route.hint_at(state, key)
	var hint := Hint.new()
	if _lost.has(key):
		hint.verdict = Hint.LOST
	elif _budgets_spent.has(key) and budget <= _budgets_spent[key]:
		hint.verdict = Hint.UNDECIDED
		hint.lower_bound = _lower_bounds[key]
	else:
		return null
	return hint


func add_route(route: Route) -> void:
	_routes.push_front(route)
	if _routes.size() > ROUTES_KEPT:
		_routes.pop_back()


func add_lost(key) -> void:
	_lost[key] = true


func add_undecided(key, budget: int, lower_bound: int) -> void:
	_budgets_spent[key] = budget
	_lower_bounds[key] = lower_bound
