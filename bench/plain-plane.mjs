// What a sculpting tool in plain three.js does after each stamp.
import { PlaneGeometry } from "three";

const plane = new PlaneGeometry(2048, 2048, 2048, 2048);
window.plain = { idle() {}, recomputeNormals: () => plane.computeVertexNormals() };
