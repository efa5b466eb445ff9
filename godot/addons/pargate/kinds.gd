## The built-in kinds of puzzle, and the one way from a level to its game.

const Fault = preload("search/fault.gd")
const Game = preload("search/game.gd")
const Rows = preload("grid/rows.gd")
const Sokoban = preload("sokoban/sokoban.gd")
const Statement = preload("grid/statement.gd")
const Tiles = preload("tiles/tiles.gd")
const Unplayable = preload("search/unplayable.gd")


static func game_of(level, settings) -> Game:
	var statement := Statement.new(level, settings)
	if statement.fault != null:
		return Unplayable.new(statement.fault)
	var kind := statement.kind
	if kind == "":
		kind = "tiles" if _are_tiles(statement) else "sokoban"
	var game: Game = null
	match kind:
		"sokoban":
			game = Sokoban.new(statement)
		"tiles":
			game = Tiles.new(statement)
		_:
			var cause := "the kind is neither `sokoban` nor `tiles`"
			return Unplayable.new(Fault.new("no-board", cause))
	if game.fault != null:
		return Unplayable.new(game.fault)
	return game


## Numbers that are all different, or would be but for a slip. A Sokoban that is written in
## numbers has the same few many times.
static func _are_tiles(statement: Statement) -> bool:
	var rows := statement.rows.words()
	var count := 0
	var different := {}
	for row in rows:
		for word in row:
			count += 1
			different[Rows.number(word)] = true
	if count == 0 or different.has(Rows.NO_NUMBER):
		return false
	if statement.legend.size() > 0:
		# With a legend, a row such as "10401" is five squares.
		return count > rows.size() and different.size() == count
	var in_range := 0
	for number in different:
		in_range += int(number <= count)
	return different.size() == count or 4 * in_range >= 3 * count
