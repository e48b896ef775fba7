// The dialog that shows one attempt's board and plays its solution.

const byId = (id) => document.getElementById(id);
const grouped = (count) => (count === null ? "" : count.toLocaleString("en"));

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

class Player {
  constructor(boards, attempts) {
    this.boards = boards;
    this.attempts = attempts;
    this.frame = null;
    const dialog = byId("player");
    const keys = {
      ArrowLeft: () => this.jumpTo(this.moves - 1),
      ArrowRight: () => this.jumpTo(this.moves + 1),
      Home: () => this.jumpTo(0),
      End: () => this.jumpTo(Infinity),
    };
    byId("back").onclick = keys.ArrowLeft;
    byId("step").onclick = keys.ArrowRight;
    byId("restart").onclick = keys.Home;
    byId("position").oninput = (event) => this.jumpTo(Number(event.target.value));
    byId("play").onclick = () => (this.frame === null ? this.play() : this.pause());
    byId("close").onclick = () => dialog.close();
    dialog.onclose = () => this.pause();
    dialog.onkeydown = (event) => {
      if (!(event.key in keys) || event.target.tagName === "SELECT") return;
      event.preventDefault();
      keys[event.key]();
    };
  }

  open(attempt) {
    const xsb = this.boards[attempt.board];
    this.board = new Board(xsb);
    this.solution = xsb ? (attempt.solution ?? "") : "";
    this.moves = this.pushes = 0;
    const title = attempt.title ? ` \u00b7 ${attempt.title}` : "";
    byId("player-title").textContent = `${attempt.collection} #${attempt.level}${title}`;
    byId("player-facts").textContent = factsOf(attempt, xsb);
    byId("solver-buttons").replaceChildren(...this.solverButtons(attempt));
    byId("board").hidden = !xsb;
    byId("transport").hidden = !this.solution;
    byId("position").max = this.solution.length;
    if (!byId("player").open) byId("player").showModal();
    this.jumpTo(0);
    byId(this.solution ? "play" : "close").focus();
  }

  // A button for each solver's attempt on the same board.
  solverButtons(attempt) {
    const bySolver = new Map();
    for (const other of this.attempts) {
      if (other.same === attempt.same && other.same >= 0) bySolver.set(other.solver_run, other);
    }
    bySolver.set(attempt.solver_run, attempt);
    return [...bySolver.values()].map((other) => {
      const button = element("button", other.solver_run, "chip");
      button.prepend(element("i", "", `swatch ${other.status}`));
      button.setAttribute("aria-pressed", other === attempt);
      button.onclick = () => this.open(other);
      return button;
    });
  }

  play() {
    if (this.moves === this.solution.length) this.seek(0);
    byId("play").textContent = "Pause";
    let before = performance.now();
    let due = this.moves + 1;
    const advance = () => {
      const now = performance.now();
      due += (Math.min(now - before, 250) / 1000) * byId("speed").value;
      before = now;
      if (Math.floor(due) > this.moves) this.seek(Math.floor(due));
      if (this.moves < this.solution.length) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    advance();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId("play").textContent = "Play";
  }

  jumpTo(moves) {
    this.pause();
    this.seek(moves);
  }

  seek(moves) {
    const target = Math.max(0, Math.min(moves, this.solution.length));
    while (this.moves < target) {
      const letter = this.solution[this.moves++];
      this.board.move(letter);
      this.pushes += isPush(letter);
    }
    while (this.moves > target) {
      const letter = this.solution[--this.moves];
      this.board.undo(letter);
      this.pushes -= isPush(letter);
    }
    const canvas = byId("board");
    this.board.draw(canvas, byId("player").clientWidth - 48, Math.max(innerHeight - 320, 200));
    canvas.setAttribute("aria-label", this.board.xsb);
    byId("position").value = this.moves;
    byId("progress").textContent =
      `${this.board.isSolved ? "Solved \u00b7 " : ""}move ${grouped(this.moves)} ` +
      `of ${grouped(this.solution.length)}, push ${grouped(this.pushes)}`;
  }
}

function factsOf(attempt, xsb) {
  const isSolved = attempt.status === "solved";
  return [
    `${attempt.status} after ${attempt.seconds} s`,
    isSolved && `${grouped(attempt.solution_length)} moves, ${grouped(attempt.pushes)} pushes`,
    attempt.optimal && `the fewest ${attempt.optimal} possible`,
    !isSolved && attempt.lower_bound && `lower bound ${attempt.lower_bound}`,
    attempt.visited_states !== null && `${grouped(attempt.visited_states)} states`,
    attempt.detail,
    isSolved && attempt.solution === null && "its solution is not on this page",
    !xsb && "no board to show",
  ].filter(Boolean).join(" \u00b7 ");
}
