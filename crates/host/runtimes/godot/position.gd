## A state with the rules' answers about it, from when it was made.

var state
## The rules' key, or else the default key.
var own_key: String
## The key to send, which in an audit includes the audit key.
var key: String
var won: bool
## These five are only set if the gate asks for them.
var bound: int
var estimate: float
var uses
var frame
var description
## Under `step`, the number of the route that leads here, and how many inputs it has.
var route: int
var depth := 0
## The state that this one was copied from, until its constants have been learned.
var source = null
