function love.conf(t)
  t.identity = "lanterns"
  t.version = "11.0"
  t.window.title = "Lanterns"
  t.window.width, t.window.height = 720, 600
  t.window.msaa = 4
end
