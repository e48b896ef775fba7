// Brings the page to life: its links, its tables and the one player.

const player = new Player();
for (const card of document.querySelectorAll(".listing")) new Listing(card, player);

for (const [index, heading] of document.querySelectorAll("h2").entries()) {
  heading.id = `section-${index + 1}`;
  const link = element("a", heading.firstChild.textContent);
  link.href = `#${heading.id}`;
  document.querySelector("nav").append(link);
}

// On a phone the headings go beside the cells.
for (const table of document.querySelectorAll("table.summary")) {
  for (const cell of table.querySelectorAll("td:not([colspan])")) {
    cell.dataset.heading = table.tHead.rows[0].cells[cell.cellIndex].textContent;
  }
}
