class_name PargateHinter
extends Node
## Gives hints for a puzzle, and searches for them a slice of each frame.
##
## Add it to the scene, call `set_level` or `set_rules`, and then `request` for each hint.

## The answer to the latest `request`, as a PargateHint. It never comes during that call.
signal hint_ready(hint)

const Compat = preload("compat.gd")
const Fault = preload("search/fault.gd")
const Game = preload("search/game.gd")
const Hint = preload("hint.gd")
const Inquiry = preload("search/inquiry.gd")
const Kinds = preload("kinds.gd")
const Memory = preload("search/memory.gd")
const OwnRules = preload("own_rules/own_rules.gd")
const Unplayable = preload("search/unplayable.gd")

## The most work for one hint, which is about the moves that it tries. It counts no time, so a
## position gets the same answer on every device.
var budget := 250000
## The time that it takes from each frame, in microseconds.
var slice_usec := 4000

var _clock := Compat.clock()
var _game: Game = Unplayable.new(Fault.new("bad-request", "call `set_level` or `set_rules` first"))
var _memory := Memory.new()
var _inquiry: Inquiry = null
## Inquiries that are over. Freeing a large one at once would stall a frame.
var _spent := []


# Unlike `_process`, this is not lost to a script that extends the hinter and has its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_INTERNAL_PROCESS:
		advance()
		set_process_internal(_inquiry != null or _spent.size() > 0)


## Turns to a level of Sokoban or sliding tiles: its rows, or a Dictionary with `rows`. The
## settings are `edge`, `spare_goals` and `legend`, as in pargate.toml.
func set_level(level, settings = {}) -> void:
	_play(Kinds.game_of(level, settings))


## Turns to a level of any game. `rules` has the methods `start`, `moves` and `won`, and perhaps
## `key` and `lower_bound`. The level is whatever they take.
func set_rules(rules, level = null) -> void:
	_play(OwnRules.new(rules, level))


## Asks for the hint in a position, or without one at the level's start. A request that is still
## unanswered gets no answer of its own.
##
## The position is rows as the level's are, or for Sokoban `{player = ..., boxes = [...]}` in
## vectors, or under a game's own rules a state.
func request(position = null) -> void:
	var inquiry := Inquiry.new(_game, _memory, position, budget)
	if _inquiry == null or not _inquiry.absorb(inquiry):
		cancel()
		_inquiry = inquiry
	set_process_internal(true)


## Drops the request that is unanswered, if there is one.
func cancel() -> void:
	if _inquiry != null and _inquiry.has_searched():
		_spent.append(_inquiry)
	_inquiry = null


## Whether a request is unanswered.
func is_searching() -> bool:
	return _inquiry != null


## Works for one slice. If that answers the request, it emits the hint and returns it, and otherwise
## null. In a scene this is called every frame for you.
func advance() -> Hint:
	var deadline: int = _clock.get_ticks_usec() + slice_usec
	while _inquiry != null or _spent.size() > 0:
		# In turns, so that neither memory piles up nor an answer waits.
		if _spent.size() > 0 and not _spent.back().release():
			_spent.pop_back()
		var inquiry := _inquiry
		if inquiry != null:
			inquiry.step()
			if inquiry == _inquiry and inquiry.hint != null:
				cancel()
				emit_signal("hint_ready", inquiry.hint)
				return inquiry.hint
		if _clock.get_ticks_usec() >= deadline:
			break
	return null


func _play(game: Game) -> void:
	cancel()
	_game = game
	_memory = Memory.new()
