// A knock for a move, a lower one for a capture, and a chime for check. Off until asked for.
import { preferences } from "./preferences.js";

export const sounds = {
  isOn: preferences.get("sound") === "on",
  /** @type {AudioContext | undefined} */
  context: undefined,

  toggle() {
    this.isOn = !this.isOn;
    preferences.set("sound", this.isOn ? "on" : "");
    this.play("");
  },

  /** @param {string} san */
  play(san) {
    if (this.isOn && navigator.userActivation.hasBeenActive) {
      this.tone(san.includes("x") ? 150 : 240, 0.09);
      if (/[+#]$/.test(san)) {
        this.tone(san.endsWith("#") ? 520 : 780, 0.45);
      }
    }
  },

  /** @param {number} frequency @param {number} seconds */
  tone(frequency, seconds) {
    const context = (this.context ??= new AudioContext());
    const wave = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.3, context.currentTime);
    volume.gain.exponentialRampToValueAtTime(0.001, context.currentTime + seconds);
    wave.connect(volume).connect(context.destination);
    wave.start();
    wave.stop(context.currentTime + seconds);
  },
};
