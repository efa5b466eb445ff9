extends Node
## The game of ice.mjs, as a GDScript module. In the further style `node`, each game is a new child
## of the module, and a move goes to every game in the tree.

const ANSWERS := {
	"list": ["sun", "ice"],
	"name": "ice",
	"empty": [],
	"empty-name": "",
	"nothing": null,
	"false": false,
	"true": true,
	"number": 7,
	"mixed": ["ice", 7],
	"flags": {"ice": false},
	"nested": [["ice"]],
}

var replay := true
var inputs := ["jump", "walk"]

var _floor := Tile.new()
var _ice := Tile.new()
var _lasting := Game.new()
var _lasting_walker := Walker.new()
var _current


class Tile:
	var is_tile := true


class Walker:
	var x: int
	var tile: Tile
	var game: WeakRef


class Game:
	var walkers := [Walker.new()]


class GameNode:
	extends Node
	var walkers := [Walker.new()]


class View:
	var module_id: int

	func _get(property):
		return instance_from_id(module_id).current_walkers() if property == "walkers" else null


func current_walkers() -> Array:
	return _current.walkers


func start(level):
	var style = level.get("style")
	_current = _lasting if style == "reset" else Game.new()
	if style == "part":
		_current.walkers = [_lasting_walker]
	if style == "reset":
		_current.walkers[0].game = weakref(_current)
	if style == "node":
		_current = GameNode.new()
		add_child(_current)
	_current.walkers[0].x = 0
	_current.walkers[0].tile = _floor
	var view := View.new()
	view.module_id = get_instance_id()
	return view if style == "hidden" else _current


func step(game, input, level):
	if input == "jump" and not (level.get("jump") and game.walkers[0].x == 0):
		return false
	for moved in get_children() if game is Node else [game]:
		var walker: Walker = moved.walkers[0]
		walker.x += 2 if input == "jump" else 1
		walker.tile = _ice if walker.x == level.get("ice", -1) else _floor
	return true


func won(game):
	return game.walkers[0].x == 3


func key(game):
	return str(game.walkers[0].x)


func snapshot(game):
	var made := Game.new()
	made.walkers[0].x = game.walkers[0].x
	made.walkers[0].tile = game.walkers[0].tile
	return made


func uses(game, _input, _next, level):
	if not level.has("answer"):
		return "ice" if game.walkers[0].tile != _floor else ""
	# `split` gives a packed array, and the answer `throws` is a key that is missing.
	return "sun ice".split(" ") if level.answer == "collection" else ANSWERS[level.answer]
