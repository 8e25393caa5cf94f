// Of the moves that the snake survives, take the one that ends nearest to the apple.
//   gamehub solve snake/garden --solver "cmd:node examples/programs/snake.js"
const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, head, apple, legal_moves, status, score } = JSON.parse(line);
  if (type === "turn") {
    const distance = (move) =>
      Math.abs(head[0] + STEPS[move][0] - apple[0]) + Math.abs(head[1] + STEPS[move][1] - apple[1]);
    console.log(legal_moves.sort((one, other) => distance(one) - distance(other))[0]);
  } else if (type === "end") {
    console.error(`${status}, with ${score} apples`);
  }
});
