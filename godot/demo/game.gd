## Sokoban with ice. A pushed crate slides on until it leaves the ice or hits something.

const DIRECTIONS := {
	"left": Vector2.LEFT,
	"up": Vector2.UP,
	"right": Vector2.RIGHT,
	"down": Vector2.DOWN,
}
const WALL := "#"
const ICE := "~"
const GOAL := "."

var rows: Array
var player := Vector2.ZERO
var crates := []
var move_count := 0


## Sets up a level, and returns the game.
func load_level(level_rows: Array):
	rows = level_rows
	crates = []
	move_count = 0
	for y in rows.size():
		var row: String = rows[y]
		for x in row.length():
			if row[x] == "$":
				crates.append(Vector2(x, y))
			elif row[x] == "@":
				player = Vector2(x, y)
	return self


func size() -> Vector2:
	var first_row: String = rows[0]
	return Vector2(first_row.length(), rows.size())


func tile_at(square: Vector2) -> String:
	return rows[int(square.y)][int(square.x)]


## Moves the player, and returns false if the way is blocked.
func move(direction: Vector2) -> bool:
	var next := player + direction
	if tile_at(next) == WALL or (next in crates and not _push(next, direction)):
		return false
	player = next
	move_count += 1
	return true


func is_solved() -> bool:
	for crate in crates:
		if tile_at(crate) != GOAL:
			return false
	return true


func save() -> Dictionary:
	return {"player": player, "crates": crates.duplicate(), "move_count": move_count}


func restore(saved: Dictionary) -> void:
	player = saved.player
	crates = saved.crates
	move_count = saved.move_count


func _push(crate: Vector2, direction: Vector2) -> bool:
	var end := crate + direction
	if not _is_free(end):
		return false
	while tile_at(end) == ICE and _is_free(end + direction):
		end += direction
	crates[crates.find(crate)] = end
	return true


func _is_free(square: Vector2) -> bool:
	return tile_at(square) != WALL and not square in crates
