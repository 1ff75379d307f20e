// A Context beside three.js, which caches the GL's state and never asks for it.
import { Context } from "sepglow";
import * as THREE from "three";
import { byCommandOnGl, equal, pixelsOf, samePixels } from "./check.js";
import { LAYERS, makeSprite } from "./subjects.js";

const SIZE = { width: 80, height: 80 };

export default {
  async "a Context draws a texture of three.js, whose next frame is whole"() {
    const image = makeSprite();
    const renderer = new THREE.WebGLRenderer({ alpha: true });
    renderer.setSize(SIZE.width, SIZE.height);
    const map = new THREE.CanvasTexture(image);
    const [scene, camera] = [new THREE.Scene().add(new THREE.Sprite(new THREE.SpriteMaterial({ map }))), new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1)];
    const theirFrame = () => (renderer.render(scene, camera), pixelsOf(renderer.domElement));
    const [before, wanted] = [theirFrame(), await byCommandOnGl(image, LAYERS, SIZE, 18, 21)];

    const context = new Context(renderer.getContext());
    const texture = renderer.properties.get(map).__webglTexture;
    renderer.clear();
    const mask = context.bake({ texture, textureWidth: image.width, textureHeight: image.height, bottomUp: true }, LAYERS);
    context.draw({ mask, x: 18, y: 21 });
    samePixels(pixelsOf(renderer.domElement), wanted, "our picture");
    samePixels(theirFrame(), before, "their next frame", 0);
    equal(renderer.getContext().getError(), 0, "the GL's error");
  },
};
