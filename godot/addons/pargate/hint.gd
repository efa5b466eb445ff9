class_name PargateHint
## What to tell the player. Winnable and lost are proved; undecided is neither.

## The level can be won from here, and `move` begins a shortest solution.
const WINNABLE := "winnable"
## No moves win from here.
const LOST := "lost"
## The budget ran out first.
const UNDECIDED := "undecided"
## The level, the position or the game's rules are at fault: see `code` and `message`.
const INVALID := "invalid"

## One of the constants above.
var verdict := ""
## The steps left in a shortest solution, or their cost. It is 0 once won, and -1 unless winnable.
var steps := -1
## The move to play, or "" if there is none: `l`, `u`, `r` or `d`, in capitals for a push.
## For tiles it is the blank's move, and under a game's own rules its name.
var move := ""
## The same move as a vector, with y pointing down. It is zero under a game's own rules.
var direction := Vector2.ZERO
## The column and row, from 0, that the player steps to, or of the tile to slide.
var square := Vector2(-1, -1)
## When undecided: a solution, if there is one, has at least this many steps.
var lower_bound := 0
## How much of the budget this hint took.
var work := 0
## When invalid: the kind of fault, such as `no-player`.
var code := ""
## When invalid: its cause and place, for the game's developer.
var message := ""


func _to_string() -> String:
	match verdict:
		WINNABLE:
			return "won" if steps == 0 and move == "" else "winnable in %d, by %s" % [steps, move]
		UNDECIDED:
			return "undecided, at least %d" % lower_bound
		INVALID:
			return "invalid, %s: %s" % [code, message]
	return verdict
