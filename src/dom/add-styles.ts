/// <reference path="./styles.d.ts" />
import styles from "../react/styles.css?inline";

/** Adds the styles before the page's own, which therefore win. Returns a function that takes them away. */
export function addStyles(): () => void {
  const style = document.createElement("style");
  style.textContent = styles;
  document.head.prepend(style);
  return () => style.remove();
}
