class_name PargateHinter
extends Node
## Finds hints for a puzzle. The search runs for a short slice of each frame, so it needs no thread.
##
## Add the hinter to the scene, call `set_level` or `set_rules`, and then `request` for each hint.

## Emitted with the PargateHint that answers the latest `request`, and never during that call.
signal hint_ready(hint)

const Compat = preload("compat.gd")
const SearchGame = preload("search/game.gd")
const Hint = preload("hint.gd")
const HintCache = preload("search/hint_cache.gd")
const HintError = preload("search/hint_error.gd")
const HintJob = preload("search/hint_job.gd")
const InvalidGame = preload("search/invalid_game.gd")
const Kinds = preload("kinds.gd")
const OwnRules = preload("own_rules/own_rules.gd")

## The most work for one hint, which is roughly the number of moves tried. Work does not depend on
## time, so a position gets the same answer on every device.
var budget := 250000
## The time that the search takes from each frame, in microseconds.
var slice_usec := 4000

var _clock := Compat.clock()
var _game: SearchGame = InvalidGame.new(
	HintError.new("bad-request", "call `set_level` or `set_rules` first")
)
var _cache := HintCache.new()
var _job: HintJob = null
## Finished and cancelled jobs, which are freed gradually because freeing a large one at once would
## stall a frame.
var _jobs_to_free := []


# The hinter uses internal processing, since a script that extends it could override `_process`.
func _notification(what: int) -> void:
	if what == NOTIFICATION_INTERNAL_PROCESS:
		advance()
		set_process_internal(_job != null or _jobs_to_free.size() > 0)


## Sets a level of Sokoban or sliding tiles: its rows, or a Dictionary with `rows`. The settings are
## `edge`, `spare_goals` and `legend`, as in pargate.toml.
func set_level(level, settings = {}) -> void:
	_set_game(Kinds.game_of(level, settings))


## Sets a level of any game. `rules` is an object with `start`, `won`, and either `moves` or
## `inputs` and `step`. It may have `key`, `lower_bound` and `copy`. `level` is passed to them.
func set_rules(rules, level = null) -> void:
	_set_game(OwnRules.new(rules, level))


## Asks for the hint in a position, or by default at the level's start. This replaces any earlier
## request that is still unanswered.
##
## The position is rows written like the level's. Sokoban also takes `{player = ..., boxes = [...]}`
## in vectors. Under a game's own rules, the position is one of the game's states.
func request(position = null) -> void:
	var job := HintJob.new(_game, _cache, position, budget)
	if _job == null or not _job.take_over(job):
		cancel()
		_job = job
	set_process_internal(true)


## Cancels the unanswered request, if there is one.
func cancel() -> void:
	if _job != null and _job.has_searched():
		_jobs_to_free.append(_job)
	_job = null


## Whether a request is unanswered.
func is_searching() -> bool:
	return _job != null


## Searches for one slice. If that answers the request, emits the hint and returns it, and otherwise
## returns null. A hinter in the scene tree calls this by itself every frame.
func advance() -> Hint:
	var deadline: int = _clock.get_ticks_usec() + slice_usec
	while _job != null or _jobs_to_free.size() > 0:
		# Freeing and searching alternate, so that memory does not pile up and no answer is held up.
		if _jobs_to_free.size() > 0 and not _jobs_to_free.back().free_some():
			_jobs_to_free.pop_back()
		var job := _job
		if job != null:
			job.step()
			# The game's rules may have cancelled or replaced the request during that step.
			if job == _job and job.hint != null:
				cancel()
				emit_signal("hint_ready", job.hint)
				return job.hint
		if _clock.get_ticks_usec() >= deadline:
			break
	return null


func _set_game(game: SearchGame) -> void:
	cancel()
	_game = game
	_cache = HintCache.new()
