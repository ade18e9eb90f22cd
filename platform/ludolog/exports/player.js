import { playWave, wakeSpeaker } from "./speaker.js";
import { drawNodes, makeShape } from "./scene.js";

// Plays the data that page.py writes. Only the shapes go in as markup; all words go in as text.
/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const { matches, pool, waves } = JSON.parse(byId("data").textContent);
const SPEEDS = [1, 2, 4, 8, 16, 0.5];
const LISTED = 200; // The moves that the list holds on each side of the current one.

let match, children; // Positions are numbers; `children` has a list for each.
let line, depth; // The positions of the line being followed, and the place on it.
let viewer = 0;
let speed = 0;
let timer = null;
let audible = false;
let boards = new Map();
let rows = new Map(); // The list's buttons by depth.

function make(tag, parent, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.className = className;
  return element;
}

const frameAt = (position) => pool[match.frames[viewer][position]];

function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (number) => String(number % 60).padStart(2, "0");
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${start}:${two(seconds)}`;
}

// The boards

function drawBoards(numbers) {
  const old = boards;
  boards = new Map();
  for (const number of numbers) {
    const [about, runs] = pool[number];
    const board = old.get(about) || newBoard(...pool[about]);
    old.delete(about);
    boards.set(about, board);
    const nodes = runs.flatMap((run) => pool[run]).map((node) => pool[node]);
    const placed = nodes.map(([key, x, y, shapes]) => [key, x, y, pool[shapes]]);
    board.nodes = drawNodes(board.svg, board.nodes, placed);
  }
  for (const board of old.values()) board.section.remove();
}

function newBoard(key, title, width, height) {
  const section = make("section", byId("stage"));
  make("h2", section, title);
  const svg = section.appendChild(makeShape("svg"));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", title || "Board");
  return { section, svg, nodes: new Map() };
}

// Of the ways to set the boards, take the one that can be shown largest.
function arrange(ways) {
  const stage = byId("stage");
  const room = stage.getBoundingClientRect();
  const fit = ([width, height]) => Math.min(room.width / width, room.height / height);
  const way = ways.reduce((best, other) => (fit(other) > fit(best) ? other : best));
  const [width, height, places] = way;
  const scale = fit(way);
  stage.style.setProperty("--scale", scale);
  [...boards.values()].forEach(({ section }, index) => {
    const [x, y, wide, tall] = places[index].map((length) => length * scale);
    const left = x + (room.width - width * scale) / 2;
    const top = y + (room.height - height * scale) / 2;
    section.style.cssText = `left:${left}px;top:${top}px;width:${wide}px;height:${tall}px`;
  });
}

// The line and its list

function lineThrough(position) {
  const found = [];
  for (let step = position; step >= 0; step = match.parents[step]) found.push(step);
  found.reverse();
  for (let step = match.next[position]; step >= 0; step = match.next[step]) found.push(step);
  return found;
}

// The match's own line stops where the match does, short of any moves that were taken back.
function follow(position) {
  line = lineThrough(position);
  const end = line.indexOf(match.end);
  if (end >= line.indexOf(position)) line.length = end + 1;
  rows.clear();
  byId("scrub").max = line.length - 1;
  byId("count").style.minWidth = `${2 * String(line.length).length + 2}ch`;
  seek(line.indexOf(position));
}

function listMoves() {
  const list = byId("moves");
  list.textContent = "";
  rows = new Map();
  const addRow = (number, words, time, className, action) => {
    const row = make("button", list, "", className);
    make("span", row, number, "number");
    make("span", row, words, "words");
    make("span", row, time, "time");
    row.onclick = action;
    return row;
  };
  for (let at = Math.max(depth - LISTED, 0); at < Math.min(depth + LISTED, line.length); at++) {
    const position = line[at];
    const time = clockText(match.clocks[position]);
    rows.set(at, addRow(at || "", pool[frameAt(position)[2]], time, "", () => seek(at)));
    if (position in match.bookmarks) {
      addRow("", `Bookmark: ${match.bookmarks[position]}`, "", "bookmark", () => seek(at));
    }
    for (const child of children[position].filter((child) => child !== line[at + 1])) {
      const other = lineThrough(child);
      const own = other.includes(match.end);
      const length = (own ? other.indexOf(match.end) : other.length - 1) - at;
      const words = `${own ? "The main line" : "Another line"} · ${length} move`;
      addRow("", words + (length === 1 ? "" : "s"), "", "branch", () => follow(child));
    }
  }
}

function markInList() {
  const near = [Math.max(depth - 10, 0), Math.min(depth + 10, line.length - 1)];
  if (!near.every((at) => rows.has(at))) listMoves();
  const list = byId("moves");
  const row = rows.get(depth);
  for (const old of list.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  row.setAttribute("aria-current", "step");
  const room = list.clientHeight - row.offsetHeight;
  const spare = Math.min(row.offsetHeight, room / 2);
  const top = Math.max(list.scrollTop, row.offsetTop - room + spare);
  list.scrollTop = Math.min(top, row.offsetTop - spare);
}

// Playing

function show(wanted) {
  const next = Math.max(0, Math.min(wanted, line.length - 1));
  byId("stage").classList.toggle("stepping", Math.abs(next - depth) === 1);
  const wave = waves[match.sounds[viewer][line[next]]];
  if (audible && wave && next === depth + 1) playWave(wave);
  depth = next;
  const [numbers, figures, words, ending, ways] = frameAt(line[depth]);
  byId("figures").textContent = "";
  for (const [label, value] of [...pool[figures], ["Time", clockText(match.clocks[line[depth]])]]) {
    const figure = make("div", byId("figures"));
    make("b", figure, value);
    make("span", figure, label);
  }
  byId("caption").textContent = ending || pool[words];
  byId("caption").className = ending ? "ending" : "";
  byId("count").textContent = `${depth} / ${line.length - 1}`;
  byId("scrub").value = depth;
  byId("first").disabled = byId("back").disabled = depth === 0;
  byId("last").disabled = byId("forward").disabled = depth === line.length - 1;
  markInList();
  drawBoards(numbers);
  arrange(pool[ways]);
}

function seek(wanted) {
  show(wanted);
  setPlaying(false);
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = null;
  if (playing && depth < line.length - 1) {
    timer = setTimeout(() => {
      show(depth + 1);
      setPlaying(true);
    }, match.pauses[line[depth + 1]] / SPEEDS[speed]);
  }
  byId("play").setAttribute("aria-label", timer ? "Pause" : "Play");
  byId("sign").setAttribute("d", timer ? "M7 6h2v12H7zM15 6h2v12h-2z" : "M9 6.5l9 5.5-9 5.5z");
  byId("speed").textContent = `${SPEEDS[speed]}×`;
}

function toggle() {
  if (!timer && depth === line.length - 1) show(0);
  setPlaying(!timer);
}

function offer(id, labels, choose) {
  const select = byId(id);
  select.textContent = "";
  for (const label of labels) make("option", select, label);
  select.hidden = labels.length < 2;
  select.onchange = () => choose(select.selectedIndex);
}

function openMatch(index) {
  match = matches[index];
  children = match.parents.map(() => []);
  match.parents.forEach((parent, position) => parent < 0 || children[parent].push(position));
  byId("title").textContent = match.title;
  byId("subtitle").textContent = match.subtitle;
  viewer = 0;
  offer("viewer", match.viewers, (chosen) => {
    viewer = chosen;
    rows.clear();
    show(depth);
  });
  byId("choices").hidden = matches.length < 2 && match.viewers.length < 2;
  follow(match.start);
}

const actions = {
  first: () => seek(0),
  back: () => seek(depth - 1),
  play: toggle,
  forward: () => seek(depth + 1),
  last: () => seek(line.length - 1),
  sound: () => {
    audible = !audible;
    if (audible) wakeSpeaker();
    byId("sound").setAttribute("aria-pressed", audible);
  },
  speed: () => {
    speed = (speed + 1) % SPEEDS.length;
    setPlaying(Boolean(timer));
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("scrub").oninput = () => seek(Number(byId("scrub").value));

const KEYS = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };
document.onkeydown = (event) => {
  const target = /** @type {Element} */ (event.target);
  const taken = target.matches(event.key === " " ? "select, button" : "select");
  if (!KEYS[event.key] || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
};

// On the board, a swipe steps and a tap plays or pauses.
let pressedAt = null;
byId("stage").onpointerdown = (event) => (pressedAt = event.button ? null : event.clientX);
byId("stage").onpointerup = (event) => {
  if (pressedAt === null) return;
  const travel = event.clientX - pressedAt;
  pressedAt = null;
  if (Math.abs(travel) < 30) toggle();
  else seek(depth - Math.sign(travel));
};

byId("still").remove();
byId("player").hidden = false;
offer("match", matches.map((each, n) => `${n + 1}. ${each.title} · ${each.subtitle}`), openMatch);
openMatch(0);
window.onresize = () => show(depth);
