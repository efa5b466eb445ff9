## A level as a game states it, with the settings that it is played by.

const Compat = preload("../compat.gd")
const Fault = preload("../search/fault.gd")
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


func _init(level, settings: Dictionary) -> void:
	var fields: Dictionary = level if level is Dictionary else {"rows": level}
	if not fields.has("rows"):
		fault = Fault.new("no-board", "the level has no `rows`")
		return
	kind = str(fields.kind).strip_edges().to_lower() if fields.get("kind") else ""
	goal = fields.get("goal")
	width = int(fields.width) if Compat.is_whole(fields.get("width")) else 0
	height = int(fields.height) if Compat.is_whole(fields.get("height")) else 0
	rows = Rows.new(fields.rows, width)
	fault = rows.fault
	for name in settings:
		_apply(str(name).replace("-", "_"), settings[name])


func _apply(name: String, value) -> void:
	if name == "edge" and str(value) in ["wall", "error"]:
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
