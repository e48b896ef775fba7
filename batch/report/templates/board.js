// A Sokoban board that goes forward and back through a string of moves, and is drawn.

const STEPS = { l: [-1, 0], u: [0, -1], r: [1, 0], d: [0, 1] };
const PAINT = {
  wall: "#475569", floor: "#f1ede4", goal: "#c2410c", player: "#0072b2",
  box: "#e0a040", boxEdge: "#9a6414", placed: "#3aa981", placedEdge: "#17694c", mistake: "#e11d48",
};

class Board {
  constructor(xsb, letters) {
    this.letters = letters;
    this.effects = []; // of each move so far: "walk", "push" or "blocked"
    this.pushes = 0;
    const rows = xsb.split("\n");
    this.width = Math.max(1, ...rows.map((row) => row.length));
    this.height = rows.length;
    const symbols = [...rows.map((row) => row.padEnd(this.width)).join("")];
    const squaresOf = (wanted) =>
      new Set(symbols.flatMap((symbol, square) => (wanted.includes(symbol) ? [square] : [])));
    this.walls = squaresOf("#");
    this.goals = squaresOf(".*+");
    this.boxes = squaresOf("$*");
    this.players = [...squaresOf("@+")]; // an invalid level can have none, or two
    this.floor = this.reachable();
  }

  reachable() {
    const found = new Set(this.players);
    for (const square of found) {
      for (const [dx, dy] of Object.values(STEPS)) {
        const x = (square % this.width) + dx;
        const y = Math.floor(square / this.width) + dy;
        const isInside = x >= 0 && x < this.width && y >= 0 && y < this.height;
        if (isInside && !this.walls.has(y * this.width + x)) found.add(y * this.width + x);
      }
    }
    return found;
  }

  get moves() {
    return this.effects.length;
  }

  get isSolved() {
    return [...this.boxes].every((box) => this.goals.has(box));
  }

  get xsb() {
    const symbol = (square) => {
      if (this.walls.has(square)) return "#";
      const pair = this.players.includes(square) ? "@+" : this.boxes.has(square) ? "$*" : " .";
      return pair[Number(this.goals.has(square))];
    };
    const row = (_, y) =>
      Array.from({ length: this.width }, (_, x) => symbol(y * this.width + x)).join("").trimEnd();
    return Array.from({ length: this.height }, row).join("\n");
  }

  seek(moves) {
    const target = Math.max(0, Math.min(moves, this.letters.length));
    while (this.moves < target) this.move(this.stepOf(this.letters[this.moves]));
    while (this.moves > target) this.undo(this.stepOf(this.letters[this.moves - 1]));
  }

  // By the rules and not by the letter's case, since an attempt may hold an illegal move.
  move(step) {
    const isFree = (square) => this.floor.has(square) && !this.boxes.has(square);
    const ahead = this.players[0] + step;
    const isPush = this.boxes.has(ahead) && isFree(ahead + step);
    if (isPush) this.shiftBox(ahead, step, 1);
    this.effects.push(isPush ? "push" : isFree(ahead) ? "walk" : "blocked");
    if (isFree(ahead)) this.players[0] = ahead;
  }

  undo(step) {
    const effect = this.effects.pop();
    if (effect === "push") this.shiftBox(this.players[0] + step, -step, -1);
    if (effect !== "blocked") this.players[0] -= step;
  }

  stepOf(letter) {
    const [dx, dy] = STEPS[letter.toLowerCase()] ?? [0, 0]; // a no-op
    return dy * this.width + dx;
  }

  shiftBox(square, step, pushes) {
    this.boxes.delete(square);
    this.boxes.add(square + step);
    this.pushes += pushes;
  }

  // `isMistake` crosses out what the last move pushed or ran into.
  draw(canvas, mostWidth, mostHeight, isMistake) {
    const fit = Math.min(mostWidth / this.width, mostHeight / this.height, 52);
    const side = Math.max(2, Math.floor(fit * devicePixelRatio));
    canvas.width = side * this.width;
    canvas.height = side * this.height;
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const pen = canvas.getContext("2d");
    const paint = (squares, colour, margin, rounding) => {
      pen.fillStyle = colour;
      pen.beginPath();
      for (const square of squares) {
        const x = (square % this.width) + margin;
        const y = Math.floor(square / this.width) + margin;
        const size = (1 - 2 * margin) * side;
        pen.roundRect(x * side, y * side, size, size, rounding * size);
      }
      pen.fill();
    };
    const placed = [...this.boxes].filter((box) => this.goals.has(box));
    paint(this.floor, PAINT.floor, 0, 0);
    paint(this.walls, PAINT.wall, 0, 0);
    paint(this.goals, PAINT.goal, 0.36, 0.5);
    paint(this.boxes, PAINT.boxEdge, 0.08, 0.14);
    paint(this.boxes, PAINT.box, 0.15, 0.1);
    paint(placed, PAINT.placedEdge, 0.08, 0.14);
    paint(placed, PAINT.placed, 0.15, 0.1);
    paint(this.players, PAINT.player, 0.14, 0.5);
    const covered = [...placed, ...this.players.filter((square) => this.goals.has(square))];
    paint(covered, "white", 0.38, 0.5);
    if (isMistake && this.moves) {
      const square = this.players[0] + this.stepOf(this.letters[this.moves - 1]);
      drawCross(pen, (square % this.width) * side, Math.floor(square / this.width) * side, side);
    }
  }
}

function drawCross(pen, left, top, side) {
  const cross = new Path2D("M.2 .2L.8 .8M.8 .2L.2 .8");
  pen.setTransform(side, 0, 0, side, left, top);
  for (const [strokeStyle, lineWidth] of [["white", 0.28], [PAINT.mistake, 0.15]]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round" }).stroke(cross);
  }
}
