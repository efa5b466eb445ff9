extends Node
## Plays the demo by its buttons and keys, one action a frame, and prints what it then shows.

const ACTIONS_BY_DIRECTION := {
	Vector2.LEFT: "ui_left",
	Vector2.UP: "ui_up",
	Vector2.RIGHT: "ui_right",
	Vector2.DOWN: "ui_down",
}

var _actions := []
var _is_playing_on := false


func _ready():
	var file := ConfigFile.new()
	if file.load("res://actions.cfg") == OK:
		_actions = file.get_value("test", "actions")


func _process(_delta):
	var demo := get_tree().current_scene
	var notice: String = demo.get_node("Page/Message/Notice").text
	# An idle hinter takes no time from the frame, so this also waits for it to turn itself off.
	var is_ready: bool = not demo.get_node("Hinter").is_processing_internal()
	if _is_playing_on:
		if is_ready:
			_play_on(demo, notice)
	elif _actions.size() == 0:
		get_tree().quit()
	elif _actions.front() != "wait" or is_ready:
		_act(demo, notice, _actions.pop_front())


func _act(demo, notice, action):
	if action == "look":
		print("shows\t", demo.get_node("Page/Heading/Title").text, "\t", notice)
	elif action == "follow":
		_is_playing_on = true
	elif action.begins_with("ui_"):
		_press_key(action)
	elif action.begins_with("tap"):
		_tap(demo.get_node("Page/Board"), Vector2(int(action[4]), int(action[6])))
	elif action != "wait":
		demo.get_node("Page/Buttons/" + action).emit_signal("pressed")


func _play_on(demo, notice):
	var arrow: Vector2 = demo.get_node("Page/Board")._arrow
	if notice == "Solved!":
		_is_playing_on = false
	elif arrow == Vector2.ZERO:
		_act(demo, notice, "Hint")
	else:
		_press_key(ACTIONS_BY_DIRECTION[arrow])


func _press_key(action):
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	var viewport := get_viewport()
	viewport.call("push_input" if viewport.has_method("push_input") else "unhandled_input", event)


func _tap(board, square):
	var click := InputEventMouseButton.new()
	click.set("button_index", 1)
	click.pressed = true
	click.position = board._corner() + board._side() * board._middle(square)
	board._gui_input(click)
