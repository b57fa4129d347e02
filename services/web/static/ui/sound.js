// The optional chime that says "your turn".

import { device } from "../core/memory.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;

let audio = null;

export const hasSound = () => Boolean(device.get("sound"));

/** A browser lets a page make sound only once a tap or a key has started it. */
function unlock() {
  if (!hasSound()) return;
  audio ??= new AudioContext();
  audio.resume();
}
for (const input of ["click", "keydown"]) addEventListener(input, unlock);

export function setSound(isOn) {
  device.set("sound", isOn);
  unlock();
  chime();
}

export function chime() {
  if (!audio || !hasSound()) return;
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}
