extends Control
## Draws a position, and emits the square that was clicked or tapped.

signal square_pressed(square)

const Game = preload("game.gd")

## Godot 3 and Godot 4 have different names for this constant.
const LEFT_BUTTON := 1
const WALL := Color("#4a5568")
const FLOOR := Color("#edf2f7")
const ICE := Color("#9decf9")
const GOAL := Color("#e53e3e")
const CRATE := Color("#b7791f")
const CRATE_ON_GOAL := Color("#38a169")
const PLAYER := Color("#3182ce")
const HINT := Color("#d53f8c")

var _game: Game = null
var _arrow := Vector2.ZERO


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == LEFT_BUTTON:
		var square := ((click.position - _origin()) / _square_size()).floor()
		emit_signal("square_pressed", square)


func _draw() -> void:
	if _game == null:
		return
	draw_set_transform(_origin(), 0, Vector2.ONE * _square_size())
	for y in int(_game.size().y):
		for x in int(_game.size().x):
			var square := Vector2(x, y)
			var tile := _game.tile_at(square)
			var color := WALL if tile == Game.WALL else (ICE if tile == Game.ICE else FLOOR)
			draw_rect(Rect2(square, Vector2.ONE).grow(-0.015), color)
			if tile == Game.GOAL:
				draw_circle(_center(square), 0.12, GOAL)
	for crate in _game.crates:
		var color := CRATE_ON_GOAL if _game.tile_at(crate) == Game.GOAL else CRATE
		draw_rect(Rect2(crate, Vector2.ONE).grow(-0.12), color)
	draw_circle(_center(_game.player), 0.32, PLAYER)
	if _arrow != Vector2.ZERO:
		var base := _center(_game.player) + 0.4 * _arrow
		var half_width := 0.25 * _arrow.rotated(PI / 2)
		draw_colored_polygon([base + half_width, base + 0.4 * _arrow, base - half_width], HINT)


## Shows a position. `arrow` is the direction of the hint, or zero for none.
func display(game: Game, arrow: Vector2) -> void:
	_game = game
	_arrow = arrow
	# Godot 3 calls this method `update`.
	call("queue_redraw" if has_method("queue_redraw") else "update")


func _square_size() -> float:
	var fit := get_size() / _game.size()
	return floor(min(fit.x, fit.y))


func _origin() -> Vector2:
	return ((get_size() - _square_size() * _game.size()) / 2).floor()


func _center(square: Vector2) -> Vector2:
	return square + Vector2(0.5, 0.5)
