extends SceneTree
## Runs a game's GDScript rules module for the gate, over the protocol of docs/protocol.md. This
## script is the engine's main loop, so the main scene never starts.
##
## ../README.md describes what every host does. Like the addon, whose scripts are unpacked into
## addon/, this one uses only what both Godot 3 and 4 accept.

const Pipes = preload("pipes.gd")
const Server = preload("server.gd")

const PROTOCOL := 1
## The classes that stand for the sounds which Godot 3 has not imported, by extension.
const SILENT_SOUNDS := {
	"wav": "AudioStreamSample",
	"ogg": "AudioStreamOGGVorbis",
	"mp3": "AudioStreamMP3",
}

var _pipes := Pipes.new()
var _module_path: String
## The resources that were not imported. They stay in the engine's cache while they are held.
var _assets := []
var _server: Server = null


# The engine calls this before it loads the autoloads.
func _init() -> void:
	_pipes.open()
	var setup: Dictionary = _pipes.receive()
	_module_path = setup.module
	_pipes.set_stage({"kind": "autoloads"})
	for path in setup.unimported:
		_provide_asset(path)


# Each request gets a frame, so that the engine frees queued nodes and empties its message queue.
func _process(_delta):
	if _server == null:
		_load_module()
	else:
		_server.advance()
	return false


# This is Godot 3's name for `_process`.
func _idle(delta):
	return _process(delta)


func _finalize() -> void:
	_pipes.send({"error": "the game quit the engine", "help": "the rules must not call `quit`"})


func _load_module() -> void:
	_pipes.set_stage({})
	# No time may pass for the game between two requests, and none be wasted by the engine.
	paused = true
	Engine.time_scale = 0
	Engine.set("max_fps", 0)
	Engine.set("target_fps", 0)
	OS.low_processor_usage_mode = false
	OS.low_processor_usage_mode_sleep_usec = 1
	var module = load(_module_path)
	if module.has_method("can_instantiate") and not module.can_instantiate():
		_parse_dependencies(module, {})
	var rules = module.new()
	if rules is Node:
		root.add_child(rules)
	_server = Server.new(rules, self, _pipes)
	_pipes.send({"protocol": PROTOCOL, "exports": _server.exports()})


## Has Godot 4 print the parse errors of the scripts that a broken script names. By itself, it only
## says that it cannot resolve them.
func _parse_dependencies(script: Script, seen: Dictionary) -> void:
	var paths := []
	for text in script.source_code.replace("'", '"').split('"'):
		if text.ends_with(".gd"):
			var folder := (
				"" if text.begins_with("res://") else script.resource_path.get_base_dir() + "/"
			)
			paths.append((folder + text).simplify_path())
	for entry in ProjectSettings.call("get_global_class_list"):
		if entry["class"] in script.source_code:
			paths.append(entry.path)
	for path in paths:
		if not seen.has(path) and ResourceLoader.exists(path):
			seen[path] = true
			var dependency = load(path)
			if dependency is GDScript and not dependency.call("can_instantiate"):
				dependency.reload()
				_parse_dependencies(dependency, seen)


## Makes `load` find an image or a sound in Godot 3, whose server build cannot import it.
func _provide_asset(path: String) -> void:
	var type: String = SILENT_SOUNDS.get(path.get_extension().to_lower(), "ImageTexture")
	var image := Image.new()
	if not ClassDB.class_exists(type):
		return
	var asset = ClassDB.call("instance", type)
	if type == "ImageTexture":
		if image.load(ProjectSettings.globalize_path(path)) != OK:
			return
		asset.create_from_image(image)
	asset.take_over_path(path)
	_assets.append(asset)
