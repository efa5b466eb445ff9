extends "game.gd"
## Stands for a level that could not be read, and answers every question with the reason.

var _reason: Fault


func _init(reason: Fault) -> void:
	_reason = reason


func state_at(_position):
	fault = _reason
	return null
