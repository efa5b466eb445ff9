return {
  { par = 3, map = { "#######", "#     #", "#######" }, player = { 2, 2 }, boxes = { { 3, 2 } }, goals = { { 6, 2 } } },
}
