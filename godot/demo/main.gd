extends Control
## A puzzle game with a hint button. The game requests a hint after every move, so that it can warn
## a player who has lost, but shows the move only when the button is pressed.

const Board = preload("board.gd")
const Game = preload("game.gd")
const Hint = preload("../addons/pargate/hint.gd")
const Hinter = preload("../addons/pargate/hinter.gd")
const Levels = preload("levels.gd")
const Rules = preload("rules.gd")

var _hinter: Hinter
var _board: Board
var _title: Label
var _notice: Label

var _level := 0
var _game := Game.new()
## The saved game before each move.
var _history := []
## The hint for the current position, or null until it is ready.
var _hint: Hint = null
var _wants_hint := false


func _ready() -> void:
	_hinter = $Hinter
	_board = $Page/Board
	_title = $Page/Heading/Title
	_notice = $Page/Message/Notice
	_load_level(0)


func _unhandled_input(event: InputEvent) -> void:
	for way in Game.DIRECTIONS:
		if event.is_action_pressed("ui_" + way, true):
			_step(Game.DIRECTIONS[way])


func _load_level(index: int) -> void:
	_level = index % Levels.LEVELS.size()
	var level: Dictionary = Levels.LEVELS[_level]
	_hinter.set_rules(Rules.new(), level)
	_on_restart_pressed()


func _step(direction: Vector2) -> void:
	var before := _game.save()
	if not _game.is_solved() and _game.move(direction):
		_history.append(before)
		_position_changed()


func _position_changed() -> void:
	_hint = null
	_wants_hint = false
	_hinter.request(_game)
	_show()


func _show() -> void:
	var level: Dictionary = Levels.LEVELS[_level]
	_title.text = "%s    Moves: %d    Par: %d" % [level.name, _game.move_count, level.par]
	_notice.text = _notice_text()
	var way := _hint.move if _wants_hint and _hint != null else ""
	var arrow: Vector2 = Game.DIRECTIONS.get(way, Vector2.ZERO)
	_board.display(_game, arrow)


func _notice_text() -> String:
	if _game.is_solved():
		return "Solved!"
	if _hint != null and _hint.verdict == Hint.LOST:
		return "This position is lost. Undo, or restart."
	if not _wants_hint:
		return "Push each crate onto a dot, with the arrow keys or by tapping. Crates slide on ice."
	if _hint == null:
		return "Thinking..."
	if _hint.verdict == Hint.WINNABLE:
		return "Follow the arrow. Moves to go: %d" % _hint.steps
	# An undecided position may still be winnable, so do not tell the player that it is lost.
	return "No hint for this position."


func _on_hint_ready(hint: Hint) -> void:
	if hint.verdict == Hint.INVALID:
		push_error(hint.message)
	_hint = hint
	_show()


func _on_hint_pressed() -> void:
	_wants_hint = true
	_show()


func _on_square_pressed(square: Vector2) -> void:
	var direction: Vector2 = square - _game.player
	if direction in Game.DIRECTIONS.values():
		_step(direction)


func _on_undo_pressed() -> void:
	if _history.size() > 0:
		var saved: Dictionary = _history.pop_back()
		_game.restore(saved)
		_position_changed()


func _on_restart_pressed() -> void:
	var rows: Array = Levels.LEVELS[_level].rows
	_game.load_level(rows)
	_history = []
	_position_changed()


func _on_next_pressed() -> void:
	_load_level(_level + 1)
