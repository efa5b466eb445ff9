## Why there can be no hint. The codes are the gate's, where it has one for the same fault.

var code: String
var message: String


func _init(kind: String, cause: String) -> void:
	code = kind
	message = cause
