/** Shows a PNG from the core, to zoom, drag and save. */

import { button, element, row } from "./dom.js";

/** The most screen pixels for one of the picture's. */
const GREATEST_MAGNIFICATION = 32;

let shownAddress = "";

export function viewer(png: Blob, name: string): { frame: HTMLElement; controls: HTMLElement } {
  URL.revokeObjectURL(shownAddress);
  shownAddress = URL.createObjectURL(png);
  const image = element("img", { src: shownAddress, alt: name, draggable: false });
  const frame = element("div", { className: "picture", tabIndex: 0, role: "group", ariaLabel: "Picture" }, image);
  const fitting = () => Math.min(frame.offsetWidth / image.naturalWidth, frame.offsetHeight / image.naturalHeight);
  let scale = 0;

  // The point in the middle of the frame stays there.
  const zoom = (factor: number) => {
    const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    scale = Math.max(fitting(), Math.min(scale * factor, GREATEST_MAGNIFICATION));
    image.width = Math.max(1, Math.floor(image.naturalWidth * scale));
    image.height = Math.max(1, Math.floor(image.naturalHeight * scale));
    image.classList.toggle("magnified", scale >= 1);
    frame.scrollTo(
      across * frame.scrollWidth - frame.clientWidth / 2,
      down * frame.scrollHeight - frame.clientHeight / 2,
    );
  };
  image.onload = () => zoom(0);
  frame.ondblclick = () => zoom(2);
  frame.onpointermove = ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType === "mouse" && buttons === 1) frame.scrollBy(-movementX, -movementY);
  };
  const download = `${name.replace(/\W+/g, "-")}.png`;
  const save = element("a", { className: "button primary", href: shownAddress, download }, "Save");
  return {
    frame,
    controls: row(
      button("Zoom out", () => zoom(0.5)),
      button("Zoom in", () => zoom(2)),
      save,
    ),
  };
}
