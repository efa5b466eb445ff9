## A level as a game states it, with the settings that it is played by.

const Fault = preload("../search/fault.gd")
const Fields = preload("fields.gd")
const Rows = preload("rows.gd")

var fault: Fault = null
var rows: Rows = null
## In small letters, or "" if the rows must show it.
var kind := ""
## The arrangement that wins a tile board, as it was written, or null.
var goal
## 0 if it is not stated.
var width := 0
## 0 if it is not stated.
var height := 0
var edge_is_wall := false
var has_spare_goals := false
var legend := {}


func _init(level, settings) -> void:
	var fields := Fields.new(level)
	kind = str(fields.value("kind")).strip_edges().to_lower() if fields.value("kind") else ""
	goal = fields.value("goal")
	width = fields.side(0)
	height = fields.side(1)
	rows = Rows.new(fields.boards(), width)
	fault = rows.fault
	if not settings is Dictionary:
		fault = Fault.new("bad-request", "the settings must be a Dictionary")
		return
	for name in settings:
		_apply(str(name).replace("-", "_"), settings[name])


func _apply(name: String, value) -> void:
	if name == "edge" and str(value) in ["wall", "open"]:
		edge_is_wall = str(value) == "wall"
	elif name == "spare_goals" and value is bool:
		has_spare_goals = value
	elif name == "legend" and value is Dictionary:
		for cell in value:
			legend[str(cell)] = str(value[cell])
	else:
		var known := '`edge = "wall"`, `spare_goals = true` and `legend = {...}`'
		var cause := "`%s` cannot be %s: the settings are %s" % [name, str(value), known]
		fault = Fault.new("bad-request", cause)
