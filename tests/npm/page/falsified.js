// A browser that answers getImageData() with noise.
import { render } from "sepglow";
import { equal, pixelAt, throws } from "./check.js";
import { LOOK, rocket } from "./subjects.js";

export default {
  "an image is refused, with the reason": () => throws(() => render(rocket, LOOK), "unreadable", /falsifies/),

  "plain pixels still work"() {
    const picture = render({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 255) }, { stroke: 1, strokeShape: "square", strokeColor: "red" });
    equal([pixelAt(picture, 2, 2), pixelAt(picture, 1, 1)], [[1, 2, 3, 255], [255, 0, 0, 255]], "the pixel and its outline");
  },
};
