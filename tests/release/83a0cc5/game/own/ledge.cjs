module.exports = {
  start: () => 0,
  moves(x, { width, classes, layers }) {
    const stride = classes[layers[0].data[x]] === "Spring" ? 2 : 1;
    return x + stride < width ? [["right", x + stride]] : [];
  },
  won: (x, { layers }) => layers[1].objects.some((object) => object.type === "Exit" && object.x === x),
};
