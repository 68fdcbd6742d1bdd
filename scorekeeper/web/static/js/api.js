// The server: one stream of states coming in, and events going out.

import { pause, toast } from "./dom.js";

const SILENCE_MS = 4500; // the server speaks every 1.5 s
const RETRIES = 3;

export let state = null;
const listeners = [];
export const onState = (listener) => listeners.push(listener);

function take(newer) {
  if (state && newer.run === state.run && newer.version <= state.version) return;
  const before = state;
  state = newer;
  for (const listener of listeners) queueMicrotask(() => listener(newer, before)); // a fault in one is not a lost connection
}

class Refusal extends Error {}

export async function call(path, options = {}) {
  const response = await fetch(`/api/${path}`, options);
  if (response.status === 401) location.reload(); // the key was replaced, so ask for the code
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** As `call`, but tells the user what went wrong and answers undefined. */
export async function tryTo(path, options) {
  try {
    return await call(path, options);
  } catch (error) {
    toast(error instanceof Refusal ? error.message : "The computer does not answer.");
  }
}

export async function change(path, method = "POST") {
  const answer = await tryTo(path, { method });
  if (answer) take(answer);
  return answer;
}

// crypto.randomUUID is missing over plain HTTP.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

const sending = new Map();

/** Send an event. Its id makes a retry count once, and a double tap joins the first. */
export function send(event) {
  const key = JSON.stringify(event);
  if (!sending.has(key)) sending.set(key, deliver({ ...event, id: newId() }).finally(() => sending.delete(key)));
  return sending.get(key);
}

async function deliver(event) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(event) };
  for (let attempt = 0; attempt <= RETRIES; attempt++) {
    try {
      const answer = await call("events", { ...request, signal: timeout(SILENCE_MS) });
      take(answer);
      return answer;
    } catch (error) {
      if (error instanceof Refusal) return toast(error.message);
      await pause(700);
    }
  }
  toast("The computer did not answer, so that may not be saved. Check when it is back.");
}

/** Follow the stream for good. EventSource would hide the heartbeats, and so not notice Wi-Fi that has gone quiet. */
export async function listen(onConnection) {
  let controller;
  let heardAt = Date.now();
  const check = () => Date.now() - heardAt > SILENCE_MS && controller.abort();
  setInterval(check, 500);
  document.addEventListener("visibilitychange", check);
  addEventListener("offline", () => controller.abort());
  for (;;) {
    controller = new AbortController();
    heardAt = Date.now();
    try {
      const response = await fetch("/api/stream", { signal: controller.signal });
      if (response.status === 401) return location.reload();
      if (response.status === 503) toast((await response.json()).error);
      const reader = response.body.getReader();
      const decoder = new TextDecoder();
      for (let rest = "", part; !(part = await reader.read()).done; ) {
        heardAt = Date.now();
        onConnection(true);
        const messages = (rest + decoder.decode(part.value, { stream: true })).split("\n\n");
        rest = messages.pop();
        for (const message of messages) if (message.startsWith("data: ")) take(JSON.parse(message.slice(6)));
      }
    } catch {}
    controller.abort();
    onConnection(false);
    await pause(1000);
  }
}
