// The dialog that shows a row's board and plays its moves.

class Player {
  constructor() {
    this.frame = null;
    const dialog = byId("player");
    const keys = {
      ArrowLeft: () => this.jumpTo(this.board.moves - 1),
      ArrowRight: () => this.jumpTo(this.board.moves + 1),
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

  open(listing, row, track = listing.tracks.find(({ name }) => row[name]) ?? listing.tracks[0]) {
    const xsb = listing.boards[row.board];
    this.board = new Board(xsb, (xsb && row[track.name]) || "");
    const { length } = this.board.letters;
    this.stops = listing.stopsOf(row).filter(({ move }) => move <= length);
    const title = row.title ? ` \u00b7 ${row.title}` : "";
    byId("player-title").textContent = `${row.collection} #${row.level}${title}`;
    byId("player-facts").textContent = factsOf(listing, row, track);
    byId("choices").replaceChildren(...this.choices(listing, row, track));
    byId("stops").replaceChildren(
      ...this.stops.map(({ label, move }) => button(label, () => this.jumpTo(move))),
    );
    byId("board").hidden = !xsb;
    byId("transport").hidden = !length;
    byId("position").max = length;
    if (!byId("player").open) byId("player").showModal();
    this.jumpTo(0);
    byId(length ? "play" : "close").focus();
  }

  // A button for each of the row's tracks, or for each solver's row with the same board.
  choices(listing, row, track) {
    const choices = new Map();
    for (const other of listing.tracks) {
      if (other.heading && row[other.name]) choices.set(other.heading, [row, other]);
    }
    if (listing.rival && row.same >= 0) {
      for (const other of [...listing.rows.filter(({ same }) => same === row.same), row]) {
        choices.set(other[listing.rival], [other, track]);
      }
    }
    return [...choices].map(([name, [own, moves]]) => {
      const label = listing.rival ? `${name}: ${own.status}` : name;
      const choice = button(label, () => this.open(listing, own, moves), "chip");
      choice.ariaPressed = own === row && moves === track;
      return choice;
    });
  }

  play() {
    const { board } = this;
    if (board.moves === board.letters.length) this.seek(0);
    byId("play").textContent = "Pause";
    let before = performance.now();
    let due = board.moves + 1;
    const advance = () => {
      const now = performance.now();
      due += (Math.min(now - before, 250) / 1000) * byId("speed").value;
      before = now;
      if (Math.floor(due) > board.moves) this.seek(Math.floor(due));
      if (board.moves < board.letters.length) this.frame = requestAnimationFrame(advance);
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
    const { board } = this;
    board.seek(moves);
    const stop = this.stops.find(({ move }) => move === board.moves);
    const canvas = byId("board");
    const height = Math.max(innerHeight - 360, 200);
    board.draw(canvas, byId("player").clientWidth - 48, height, stop !== undefined);
    canvas.ariaLabel = board.xsb;
    byId("position").value = board.moves;
    const state = stop?.label ?? (board.isSolved && "Solved");
    byId("progress").textContent =
      `${state ? `${state} \u00b7 ` : ""}move ${grouped(board.moves)} ` +
      `of ${grouped(board.letters.length)}, push ${grouped(board.pushes)}`;
  }
}

function factsOf(listing, row, track) {
  const inTitle = ["collection", "level", "title", listing.rival];
  const facts = listing.columns
    .filter(({ name }) => !inTitle.includes(name) && !isEmpty(row[name]))
    .map((column) => `${column.heading && `${column.heading}: `}${cellText(row, column)}`);
  if (row[track.length] && !row[track.name]) facts.push("its moves are not on this page");
  if (!listing.boards[row.board]) facts.push("no board to show");
  return facts.join(" \u00b7 ");
}
