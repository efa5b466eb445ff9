## Reads the gate's requests from stdin, and writes the replies to stderr.
##
## A script cannot catch a script error: Godot prints it to stderr and carries on. The replies go
## there too, so that the gate sees each error before the reply that it has spoiled.

## A request is base64 and ends with this, since Godot reads its stdin in pieces of bytes, which
## could split a character, and some versions drop the line break.
const REQUEST_END := "."
const READ_BYTES := 65536

var _is_godot_4: bool = Engine.get_version_info().major > 3
var _json: Object
## The arguments of `OS.read_string_from_stdin`, or null in a version that lacks it.
var _read_arguments = null


func _init() -> void:
	_json = ClassDB.call("instantiate", "JSON") if _is_godot_4 else Engine.get_singleton("JSON")
	for method in OS.get_method_list():
		if method.name == "read_string_from_stdin":
			_read_arguments = [READ_BYTES] if method.args.size() > 0 else []


func open() -> void:
	# What comes before this line on stdout is the engine's banner.
	print("\n@pargate-open")
	# The gate refuses an engine whose script errors it cannot see, such as a release build.
	set_stage({"kind": "self-test"})
	_cause_script_error({})


func receive() -> Dictionary:
	var text := ""
	var was_empty := false
	while not text.ends_with(REQUEST_END):
		var piece := _read().strip_edges()
		# One empty piece may be the line break of the last request. Two are the end of the input.
		if piece == "" and was_empty:
			OS.kill(OS.get_process_id())
		was_empty = piece == ""
		text += piece
	return parse(Marshalls.base64_to_utf8(text.trim_suffix(REQUEST_END)))


func send(reply: Dictionary) -> void:
	if not Engine.get("print_error_messages") in [true, null]:
		var cause := "the game turned off `Engine.print_error_messages`, which hides script errors"
		fail(cause, "leave it on when the game runs headless")
	printerr("\n@pargate ", stringify(reply))


## Tells the gate what an error means from now on. `stage` has a `kind`, or the fields that the
## error's reply gets.
func set_stage(stage: Dictionary) -> void:
	printerr("\n@pargate-stage ", stringify(stage))


func warn(text: String) -> void:
	printerr("\n@pargate-warning ", text)


## Ends the request with an error, and never returns. The gate kills a process that has failed.
func fail(message: String, cure: String = "") -> void:
	Engine.set("print_error_messages", true)
	printerr("\n@pargate-failure ", stringify({"error": message, "help": cure if cure else null}))
	while true:
		receive()


func parse(text: String):
	return _json.call("parse_string", text) if _is_godot_4 else _json.call("parse", text).result


func stringify(value, sorts_keys: bool = false) -> String:
	return _json.call("stringify" if _is_godot_4 else "print", value, "", sorts_keys)


func _read() -> String:
	if _read_arguments != null:
		return OS.callv("read_string_from_stdin", _read_arguments)
	# A child process inherits stdin. It cannot read too far, as the gate then waits for the reply.
	var output := []
	OS.callv("execute", ["head", ["-n", "1"], true, output])
	return output[0] if output.size() > 0 else ""


func _cause_script_error(empty: Dictionary):
	return empty.self_test
