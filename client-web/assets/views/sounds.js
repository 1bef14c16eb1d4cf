/** @file The game's sounds, which are made of a few notes each, and the button that turns them on. */

/** @import { Store } from "../state/store.js" */
import { button, el } from "./dom.js";
import { icon } from "./icons.js";

/** Plays a sound for each kind of news, if the player wants sound. */
export class Sounds {
  /** Each sound's pitches in hertz, and the seconds from one note to the next. */
  static #TUNES = {
    move: { pitches: [330], gap: 0.04 },
    clear: { pitches: [587, 466, 370, 294], gap: 0.06 },
    notice: { pitches: [660, 880], gap: 0.1 },
    lowTime: { pitches: [988, 988, 988], gap: 0.13 },
    end: { pitches: [392, 494, 587, 784], gap: 0.14 },
  };

  /** @type {AudioContext | undefined} */
  #audio;
  #store;

  /**
   * Starts silent, unless the player has chosen otherwise before.
   * @param {Store} store
   */
  constructor(store) {
    this.#store = store;
    // A browser lets a page make sound only after the user has clicked, tapped or typed in it.
    for (const type of ["pointerup", "keyup"]) addEventListener(type, () => this.#enableAudio());
  }

  /**
   * The button that turns the sound on and off.
   * @returns {HTMLButtonElement}
   */
  button() {
    const show = () => {
      const isOn = this.#store.get("sound");
      element.replaceChildren(icon(isOn ? "loud" : "mute"), el("span", {}, `Sound ${isOn ? "on" : "off"}`));
    };
    const toggle = () => {
      this.#store.set("sound", !this.#store.get("sound"));
      show();
      this.#enableAudio();
      this.play("notice");
    };
    const element = button("", toggle, { class: "quiet sound" });
    show();
    return element;
  }

  /**
   * Plays a sound, if the sound is on.
   * @param {"move" | "clear" | "notice" | "lowTime" | "end"} name
   */
  play(name) {
    const audio = this.#store.get("sound") && this.#audio;
    if (!audio) return;
    const { pitches, gap } = Sounds.#TUNES[name];
    pitches.forEach((frequency, index) => {
      const start = audio.currentTime + index * gap;
      const end = start + 3 * gap;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    });
  }

  /** Creates or resumes the audio context, if the sound is on. It works only during a user's action. */
  #enableAudio() {
    if (this.#store.get("sound")) (this.#audio ??= new AudioContext()).resume();
  }
}
