## What the search needs of one level. A state is any value but null, and is never changed.
##
## A game has the first five methods below as its plain rules, by which every solution is played
## again. It may search faster than those, by overriding `expand` and `names_between`.

const Fault = preload("fault.gd")
const Frontier = preload("frontier.gd")

## The lower bound of a state that cannot be won.
const HOPELESS := -1
## The places in a move, which is an Array.
const NAME := 0
const NEXT := 1
const COST := 2
const UNREPEATABLE := "the rules answered differently the second time"

## The first thing that went wrong. What a method returns after that means nothing.
var fault: Fault = null


## The state for a position as the caller states it, or for null the level's start.
func state_at(position):
	return position


## Equal only for states that play alike.
func key(state):
	return state


func is_won(_state) -> bool:
	return false


func moves(_state) -> Array:
	return []


## At most the cost still to pay, or HOPELESS.
func lower_bound(_state) -> int:
	return 0


## Adds the moves from the frontier's state to it, and returns the work that this took.
func expand(frontier: Frontier) -> int:
	var offered := moves(frontier.state)
	if key(frontier.state) != frontier.key:
		fail("rules-failed", "`moves` changed a state that it did not make: play on a deep copy")
	for move in offered:
		var next_key = key(move[NEXT])
		if frontier.is_cheaper(next_key, move[COST]):
			var bound := lower_bound(move[NEXT])
			if bound != HOPELESS:
				frontier.add(next_key, move[NEXT], move[COST], bound)
	return offered.size()


## The names of the plain moves that make up one move of `expand`, last first.
func names_between(state, next_key) -> Array:
	var move := move_to(state, next_key)
	return [move[NAME]] if move.size() > 0 else []


## The same as `key`, with checks that are too slow for every state of a search.
func checked_key(state):
	return key(state)


## On a grid, the square of the piece that the moves' names speak of.
func mover(_state) -> Vector2:
	return Vector2(-1, -1)


## Called when a search has its answer. Gives the same game without the shortcuts that it takes on
## trust, or null if it takes none.
func second_opinion(_state) -> Object:
	return null


## The cheapest plain move that leads to `next_key`, or an empty one if none does any more.
func move_to(state, next_key) -> Array:
	var best := []
	for move in moves(state):
		var is_cheaper: bool = best.size() == 0 or move[COST] < best[COST]
		if is_cheaper and key(move[NEXT]) == next_key:
			best = move
	if best.size() == 0:
		fail("rules-failed", UNREPEATABLE + ", or states that share a key do not play alike")
	return best


func fail(code: String, message: String) -> void:
	if fault == null:
		fault = Fault.new(code, message)
