// Small OBJ, MTL, STL and FBX files for tests, written from the formats' descriptions.

export const SQUARE_OBJ = `mtllib square.mtl
o Square
v 0 0 0
v 2 0 0
v 2 1.5 0
v 0 1.5 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl Red paint
f 1/1 2/2 3/3 4/4
`;

export const squareMtl = (texture) => `newmtl Red paint
Kd 0.5 0.25 0
d 0.75
${texture ? `map_Kd ${texture}` : ""}
`;

export const TRIANGLE_STL = `solid part
  facet normal 0 0 0
    outer loop
      vertex 0 0 0
      vertex 2.5 0 0
      vertex 0 1 3
    endloop
  endfacet
endsolid part
`;

/** `count` copies of the triangle of TRIANGLE_STL, under a header that starts as a text file does. */
export function binaryStl(count = 1) {
  const facet = Buffer.concat([
    Buffer.from(Float32Array.of(0, 0, 0, 0, 0, 0, 2.5, 0, 0, 0, 1, 3).buffer),
    Buffer.alloc(2),
  ]);
  const header = Buffer.from("solid part".padEnd(80));
  return new Uint8Array(
    Buffer.concat([header, Buffer.from(Uint32Array.of(count).buffer), Buffer.alloc(count * 50, facet)]),
  );
}

/** An empty node that is 500 units along Z, and turned a quarter round it. */
const GROUP = `Model: 8, "Model::Group", "Null" {
Properties70:  {
P: "Lcl Translation", "Lcl Translation", "", "A",0,0,500
P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,90
}
}`;

/** A textured triangle with sides of 100 units, with a morph target, a camera, and a clip that moves and morphs it. */
export function triangleFbx({
  texture = "wood.png",
  unit = 1,
  up = 1,
  version = 7400,
  grouped = false,
} = {}) {
  const array = (name, values) => `${name}: *${values.length} {\na: ${values}\n}`;
  const curve = (id, values) =>
    `AnimationCurve: ${id}, "AnimCurve::", "" {\n${array("KeyTime", [0, 46186158000])}\n${array("KeyValueFloat", values)}\n}`;
  const links = [
    grouped ? "2,8" : "2,0",
    "1,2",
    "3,2",
    '4,3, "DiffuseColor"',
    "5,4",
    ...(grouped ? ["6,8", "8,0"] : ["6,0"]),
    "7,6",
    "21,20",
    "22,21",
    "26,21",
    '22,2, "Lcl Translation"',
    '23,22, "d|X"',
    '24,22, "d|Y"',
    '25,22, "d|Z"',
    "30,1",
    "31,30",
    "32,31",
    '26,31, "DeformPercent"',
    '27,26, "d|DeformPercent"',
  ];
  const text = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
FBXVersion: ${version}
}
GlobalSettings:  {
Properties70:  {
P: "UpAxis", "int", "Integer", "",${up}
P: "UnitScaleFactor", "double", "Number", "",${unit}
}
}
Objects:  {
Geometry: 1, "Geometry::Tri", "Mesh" {
${array("Vertices", [0, 0, 0, 100, 0, 0, 0, 100, 0])}
${array("PolygonVertexIndex", [0, 1, -3])}
}
Geometry: 32, "Geometry::Bulge", "Shape" {
${array("Indexes", [0, 1])}
${array("Vertices", [0, 0, 50, 0, 0, 50])}
}
Model: 2, "Model::My Tri", "Mesh" {
Version: 232
}
Model: 6, "Model::Eye", "Camera" {
Version: 232
}
${grouped ? GROUP : ""}
NodeAttribute: 7, "NodeAttribute::Eye", "Camera" {
Version: 100
}
Material: 3, "Material::Wood", "" {
ShadingModel: "phong"
}
Texture: 4, "Texture::Wood", "" {
FileName: "${texture}"
RelativeFilename: "${texture}"
}
Video: 5, "Video::Wood", "Clip" {
RelativeFilename: "${texture}"
}
Deformer: 30, "Deformer::Shapes", "BlendShape" {
Version: 100
}
Deformer: 31, "SubDeformer::Bulge", "BlendShapeChannel" {
${array("FullWeights", [100])}
}
AnimationStack: 20, "AnimStack::Slide", "" {
}
AnimationLayer: 21, "AnimLayer::Base", "" {
}
AnimationCurveNode: 22, "AnimCurveNode::T", "" {
}
AnimationCurveNode: 26, "AnimCurveNode::DeformPercent", "" {
}
${curve(23, [0, 300])}
${curve(24, [0, 0])}
${curve(25, [0, 0])}
${curve(27, [0, 100])}
}
Connections:  {
${links.map((link) => `C: "${link.includes('"') ? "OP" : "OO"}",${link}`).join("\n")}
}
`;
  let depth = 0;
  return text.replace(/.+/g, (line) => {
    if (line === "}") depth--;
    return "\t".repeat(line.endsWith("{") ? depth++ : depth) + line;
  });
}
