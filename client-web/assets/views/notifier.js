/** @file Tells a player that it is their turn: by the tab's title and icon, and by a sound if they want one. */

/** @import { Store } from "../state/store.js" */
import { button, set } from "./dom.js";

/** Sets the tab's title and icon, and plays the sound. */
export class Notifier {
  /** @type {AudioContext | undefined} */
  #audio;
  #assets;
  #store;

  /**
   * Starts silent, unless the player has chosen otherwise before.
   * @param {URL} assets
   * @param {Store} store
   */
  constructor(assets, store) {
    this.#assets = assets;
    this.#store = store;
    // A browser lets a page make sound only after the user has clicked, tapped or typed in it.
    for (const type of ["pointerup", "keyup"]) addEventListener(type, () => this.#enableAudio());
  }

  /**
   * The button that turns the sound on and off.
   * @returns {HTMLButtonElement}
   */
  soundButton() {
    const label = () => `Sound ${this.#store.get("sound") ? "on" : "off"}`;
    const toggle = () => {
      this.#store.set("sound", !this.#store.get("sound"));
      element.textContent = label();
      this.#enableAudio();
      this.playSound();
    };
    const element = button(label(), toggle, { class: "quiet" });
    return element;
  }

  /**
   * Sets the tab's title and icon.
   * @param {string} subject
   * @param {boolean} isOwnTurn
   */
  show(subject, isOwnTurn) {
    const title = `${isOwnTurn ? "Your turn · " : ""}${subject || "Odd Clusters"}`;
    const icon = document.querySelector("link[rel=icon]");
    if (document.title !== title) document.title = title;
    if (icon) set(icon, { href: new URL(isOwnTurn ? "icon-turn.svg" : "icon.svg", this.#assets).href });
  }

  /** Plays a short, soft note, if the sound is on. */
  playSound() {
    const audio = this.#store.get("sound") && this.#audio;
    if (!audio) return;
    const tone = new OscillatorNode(audio, { frequency: 660 });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.3);
  }

  /** Creates or resumes the audio context, if the sound is on. It works only during a user's action. */
  #enableAudio() {
    if (this.#store.get("sound")) (this.#audio ??= new AudioContext()).resume();
  }
}
