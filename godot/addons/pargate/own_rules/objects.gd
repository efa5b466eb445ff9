## Reads and builds script objects without running their getters, setters or `_init`.

## The functions that do this have other names in each version, so a script file that called them
## would not parse in the other one. They are compiled when they are needed.
const GODOT_3_SOURCE := """
func read(object): return inst2dict(object)
func build(fields): return dict2inst(fields)
func find_same(_values, _value): return -1
"""
const GODOT_4_SOURCE := """
func read(object: Object) -> Dictionary: return inst_to_dict(object)
func build(fields: Dictionary) -> Object: return dict_to_inst(fields)
func find_same(values: Array, value: Variant) -> int:
	for index: int in values.size():
		if is_same(values[index], value): return index
	return -1
"""
## The engine's classes that hold nothing of their own, so that a script's variables are everything.
const EMPTY_CLASSES := ["RefCounted", "Reference", "Resource"]
## From this version on, an object can be built without a call of its `_init`.
const FIRST_VERSION_TO_SKIP_INIT := 0x030600
const FIRST_VERSION_TO_TYPE_DICTIONARIES := 0x040400
const META := "@meta"
const TARGET := "@target"

var is_godot_4: bool = Engine.get_version_info().major > 3
var types_dictionaries: bool = Engine.get_version_info().hex >= FIRST_VERSION_TO_TYPE_DICTIONARIES
## An object with the functions of GODOT_3_SOURCE or GODOT_4_SOURCE.
var engine

var _skips_init: bool = Engine.get_version_info().hex >= FIRST_VERSION_TO_SKIP_INIT


func _init() -> void:
	var script := GDScript.new()
	script.source_code = GODOT_4_SOURCE if is_godot_4 else GODOT_3_SOURCE
	if script.reload() == OK:
		engine = script.new()


## Whether the value is an object whose `fields` are all that there is to it.
func is_transparent(value) -> bool:
	if not is_live(value):
		return false
	return value is WeakRef or (value.get_class() in EMPTY_CLASSES and _has_script_file(value))


## Whether the value is a resource of the engine's that was loaded from a file, such as a texture.
func is_asset(value) -> bool:
	return is_live(value) and value is Resource and value.resource_path != ""


func is_live(value) -> bool:
	return typeof(value) == TYPE_OBJECT and is_instance_valid(value)


## Returns an object's script variables by name. The names that start with `@` hold its class, its
## metadata and the target of a WeakRef.
func fields(object: Object) -> Dictionary:
	if object is WeakRef:
		return {TARGET: object.call("get_ref")}
	var found: Dictionary = engine.read(object) if _has_script_file(object) else {}
	for name in object.get_meta_list():
		found[META] = found.get(META, {})
		found[META][name] = object.get_meta(name)
	return found


## Returns why an object cannot be built again from its fields, or "" if it can.
func obstacle_to_building(object: Object) -> String:
	if not is_transparent(object):
		return kind_of(object)
	if object.get_incoming_connections().size() > 0:
		return "an object that is connected to a signal"
	if not _skips_init:
		for method in object.get_method_list():
			if method.name == "_init" and method.args.size() > method.default_args.size():
				return "an object whose `_init` takes arguments (Godot 3.6 can copy one)"
	return ""


## Names the kind of a value that is not transparent, for a message.
func kind_of(value) -> String:
	if typeof(value) != TYPE_OBJECT:
		return "a function or a signal"
	if not is_live(value):
		return "a freed object"
	var type: String = value.get_class()
	return "a function" if type == "FuncRef" else "an engine object of the class " + type


func _has_script_file(object: Object) -> bool:
	var script = object.get_script()
	return script is GDScript and not "::" in script.resource_path
