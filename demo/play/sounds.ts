import type { SoundName } from "colyseus-inventory/react";

/** Each sound is a short slide from one pitch to another, in hertz. */
const SLIDES: Readonly<Record<SoundName, readonly [number, number]>> = {
  pickup: [320, 440],
  drop: [240, 110],
  equip: [390, 780],
  use: [520, 1040],
  open: [180, 330],
  refuse: [150, 95],
};
const SECONDS = 0.12;

let audio: AudioContext | undefined;

export function playSound(name: SoundName): void {
  audio ??= new AudioContext();
  const [from, to] = SLIDES[name];
  const [start, end] = [audio.currentTime, audio.currentTime + SECONDS];
  const [tone, volume] = [new OscillatorNode(audio, { type: "triangle" }), new GainNode(audio)];
  tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}
