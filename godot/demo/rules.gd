## The game's rules module. The hint button and the gate both play by it.

const Game = preload("game.gd")

var inputs := Game.DIRECTIONS.keys()


func start(level: Dictionary) -> Game:
	return Game.new().load_level(level.rows)


func step(game: Game, input: String) -> bool:
	return game.move(Game.DIRECTIONS[input])


func won(game: Game) -> bool:
	return game.is_solved()


func key(game: Game) -> String:
	return str(game.player, game.crates)
