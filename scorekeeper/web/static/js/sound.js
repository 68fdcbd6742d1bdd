// The referee's voice. Browsers allow sound only after a first tap.

import { remembered } from "./dom.js";

export let muted = remembered.get("muted", false);
let audio;

export function unlock() {
  if (!audio) globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance("")); // iOS wants speech begun by a tap too
  audio ??= new AudioContext();
  audio.resume();
}

export function toggleMuted() {
  remembered.set("muted", (muted = !muted));
  globalThis.speechSynthesis?.cancel();
}

export const TUNES = { alarm: [330, 247], news: [523, 659], win: [523, 659, 784, 1047] };

export function chime(pitches) {
  if (muted || !audio) return;
  pitches.forEach((frequency, i) => {
    const start = audio.currentTime + i * 0.17;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.5, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

export function hush() {
  globalThis.speechSynthesis?.cancel();
}

export function say(text) {
  if (muted || !globalThis.speechSynthesis) return;
  // Some voices are a web service, and would send the players' names out of the house.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  const words = new SpeechSynthesisUtterance(text.replace(/[<>]/g, " ")); // an utterance may be read as markup
  words.lang = "en";
  words.voice = local.find((voice) => voice.lang.startsWith("en")) ?? local[0] ?? null;
  hush();
  speechSynthesis.speak(words);
}
