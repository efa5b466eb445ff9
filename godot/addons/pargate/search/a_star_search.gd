## A* search that expands one position in each step. Without a lower bound, it is uniform-cost
## search.
##
## Soundness: a win counts only when it is popped from the open list, and at that point no open node
## can lead to a cheaper one. A position is lost only when the open list is empty.

const Frontier = preload("frontier.gd")
const SearchGame = preload("game.gd")
const Hint = preload("../hint.gd")

## One of Hint's verdicts, or "" while the search goes on.
var verdict := ""
var work := 0
## The best bound proved so far: no solution costs less.
var lower_bound := 0
## Once the verdict is WINNABLE, the frontier's current node is the win.
var frontier := Frontier.new()

var _game: SearchGame
var _budget: int


func _init(game: SearchGame, start, budget: int) -> void:
	_game = game
	_budget = budget
	var bound := game.lower_bound(start)
	if bound != SearchGame.UNWINNABLE:
		frontier.add(game.key(start), start, 0, bound)


func step() -> void:
	if frontier.is_empty():
		verdict = Hint.LOST
		return
	if not frontier.pop_best():
		return
	if frontier.cost + frontier.bound > lower_bound:
		lower_bound = frontier.cost + frontier.bound
	if _game.is_won(frontier.state):
		verdict = Hint.WINNABLE
	elif work >= _budget:
		verdict = Hint.UNDECIDED
	else:
		work += _game.expand(frontier)
