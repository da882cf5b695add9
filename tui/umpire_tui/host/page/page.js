// The tablet's end of the browser route. web.py describes the messages.
"use strict";

const KEYS = {
  escape: "\x1b",
  tab: "\t",
  enter: "\r",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
};
const WANTED = { columns: 80, rows: 24 };
const FONT_SIZES = { largest: 20, smallest: 10 };
const BYTES_A_MESSAGE = 16 * 1024;
const RETRY_MS = 1000;
const PING_EVERY_MS = 10000;
const ANSWER_WITHIN_MS = 5000;

const element = (id) => document.getElementById(id);

const terminal = new Terminal({
  scrollback: 0,
  fontFamily: "Menlo, 'DejaVu Sans Mono', monospace",
  theme: { background: "#121212" },
});
const fitter = new FitAddon.FitAddon();

let socket = null;
let isSeated = false;
let answerTimer = 0;

// The seat that this browser last had. Its own code brings it back with no question.

function keptSeat() {
  return JSON.parse(localStorage.getItem("seat")) ?? { name: "", ownCode: "" };
}

function keepSeat(name, ownCode) {
  localStorage.setItem("seat", JSON.stringify({ name, ownCode }));
}

// The line

function join() {
  const name = element("name").value;
  const kept = keptSeat();
  const isSameSeat = name.trim().toLowerCase() === kept.name;
  const request = {
    type: "join",
    name,
    code: element("code").value,
    own_code: isSameSeat ? kept.ownCode : "",
  };
  hangUp();
  socket = new WebSocket(`wss://${location.host}/seat`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => sendJson({ ...request, columns: terminal.cols, rows: terminal.rows });
  socket.onmessage = (event) => receive(event.data);
  socket.onclose = joinAgainSoon;
  expectAnswer();
}

function hangUp() {
  clearTimeout(answerTimer);
  isSeated = false;
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function joinAgainSoon() {
  hangUp();
  element("trouble").hidden = false;
  answerTimer = setTimeout(join, RETRY_MS);
}

// After a tablet has slept, its browser may not know that the line is dead.
function checkTheLine() {
  if (isSeated) {
    sendJson({ type: "ping" });
    expectAnswer();
  }
}

function expectAnswer() {
  clearTimeout(answerTimer);
  answerTimer = setTimeout(joinAgainSoon, ANSWER_WITHIN_MS);
}

function receive(data) {
  clearTimeout(answerTimer);
  if (data instanceof ArrayBuffer) {
    terminal.write(new Uint8Array(data));
    return;
  }
  const message = JSON.parse(data);
  if (message.type === "seated") {
    sitDown(message.name, message.own_code);
  } else if (message.type === "ended") {
    hangUp();
    showDoor(message.why);
  }
}

function sendJson(message) {
  socket.send(JSON.stringify(message));
}

// A key that is pressed while the line is down is dropped, since the screen may have moved on.
function sendKeys(text) {
  if (!isSeated) {
    return;
  }
  const bytes = new TextEncoder().encode(text);
  for (let at = 0; at < bytes.length; at += BYTES_A_MESSAGE) {
    socket.send(bytes.subarray(at, at + BYTES_A_MESSAGE));
  }
}

function sendSize() {
  if (isSeated) {
    sendJson({ type: "resize", columns: terminal.cols, rows: terminal.rows });
  }
}

// What is on the page

function sitDown(name, ownCode) {
  keepSeat(name, ownCode);
  isSeated = true;
  element("name").value = name;
  element("door").hidden = true;
  element("trouble").hidden = true;
  terminal.reset();
  terminal.focus();
  sendSize();
}

function showDoor(why) {
  terminal.reset();
  element("why").textContent = why;
  element("trouble").hidden = true;
  element("door").hidden = false;
  element("name").focus();
}

// Fill what a soft keyboard leaves in sight, with the largest type that gives a whole screen.
function fitTheWindow() {
  const { height, offsetTop, scale } = window.visualViewport;
  if (scale !== 1) {
    return; // The player has zoomed in to read something.
  }
  element("table").style.top = `${offsetTop}px`;
  element("table").style.height = `${height}px`;
  for (let size = FONT_SIZES.largest; size >= FONT_SIZES.smallest; size--) {
    terminal.options.fontSize = size;
    const room = fitter.proposeDimensions();
    if (room.cols >= WANTED.columns && room.rows >= WANTED.rows) {
      break;
    }
  }
  fitter.fit();
}

function setUpTheKeyBar() {
  for (const button of element("keys").children) {
    // Taking the focus would put the soft keyboard away.
    button.tabIndex = -1;
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => sendKeys(KEYS[button.dataset.key] ?? button.dataset.key));
  }
}

// The QR code has the join code after the #. It is taken out, to keep it from the browser's history.
function takeCodeFromTheAddress() {
  const code = new URLSearchParams(`code=${location.hash.slice(1)}`).get("code");
  if (code) {
    element("code").value = code;
    history.replaceState(null, "", "/");
  }
}

function start() {
  terminal.loadAddon(fitter);
  terminal.open(element("screen"));
  terminal.onData(sendKeys);
  terminal.onResize(sendSize);
  setUpTheKeyBar();
  fitTheWindow();
  window.visualViewport.addEventListener("resize", fitTheWindow);
  window.visualViewport.addEventListener("scroll", fitTheWindow);

  document.addEventListener("visibilitychange", checkTheLine);
  window.addEventListener("online", checkTheLine);
  setInterval(checkTheLine, PING_EVERY_MS);

  element("door").addEventListener("submit", (event) => {
    event.preventDefault();
    element("why").textContent = "Joining…";
    join();
  });
  window.addEventListener("hashchange", takeCodeFromTheAddress);
  takeCodeFromTheAddress();
  element("name").value = keptSeat().name;
  if (keptSeat().name) {
    join();
  } else {
    showDoor("");
  }
}

start();
