## Chooses the built-in kind of puzzle for a level, and builds its SearchGame.

const SearchGame = preload("search/game.gd")
const HintError = preload("search/hint_error.gd")
const InvalidGame = preload("search/invalid_game.gd")
const LevelSpec = preload("grid/level_spec.gd")
const Rows = preload("grid/rows.gd")
const Sokoban = preload("sokoban/sokoban.gd")
const Tiles = preload("tiles/tiles.gd")


## Returns the level's SearchGame, or an InvalidGame if the level cannot be read.
static func game_of(level, settings) -> SearchGame:
	var spec := LevelSpec.new(level, settings)
	if spec.error != null:
		return InvalidGame.new(spec.error)
	var kind := spec.kind
	if kind == "":
		kind = "tiles" if _looks_like_tiles(spec) else "sokoban"
	var game: SearchGame = null
	match kind:
		"sokoban":
			game = Sokoban.new(spec)
		"tiles":
			game = Tiles.new(spec)
		_:
			var cause := "the kind is neither `sokoban` nor `tiles`"
			return InvalidGame.new(HintError.new("no-board", cause))
	if game.error != null:
		return InvalidGame.new(game.error)
	return game


## Detects a sliding-tile board: numbers that are all different, or mostly so in case of a typo. A
## Sokoban that is written in numbers repeats the same few many times.
static func _looks_like_tiles(spec: LevelSpec) -> bool:
	var rows := spec.rows.words()
	var count := 0
	var distinct := {}
	for row in rows:
		for word in row:
			count += 1
			distinct[Rows.number(word)] = true
	if count == 0 or distinct.has(Rows.NO_NUMBER):
		return false
	if spec.legend.size() > 0:
		# With a legend, a row such as "10401" is five squares.
		return count > rows.size() and distinct.size() == count
	var in_range := 0
	for number in distinct:
		in_range += int(number <= count)
	# Allow for typos if at least three quarters of the squares have distinct numbers in range.
	return distinct.size() == count or 4 * in_range >= 3 * count
