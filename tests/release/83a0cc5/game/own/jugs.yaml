levels:
  - {id: four, par: 6, sizes: [3, 5], wanted: 4}
  - {id: odd, par: 3, sizes: [2, 4], wanted: 1}
