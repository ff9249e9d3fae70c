// Model files: every format, the awkward kinds and the bad ones, all written here.
#include <doctest/doctest.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "lessons/10_robust_volumes/model/formats/polygons.h"
#include "lessons/10_robust_volumes/model/formats/readers.h"
#include "lessons/10_robust_volumes/model/model.h"
#include "tests/every_lesson/profile.h"

namespace {

namespace fs = std::filesystem;

std::string write(const std::string& name, const std::string& bytes) {
  const fs::path file = fs::path(BUILD_DIR "/tests/mes modèles") / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

void checkLessonRefuses(const std::string& file, const std::string& cause) {
  const Outcome outcome = run({"timeout", "20", plainProgram(), file}, plainEnvironment());
  INFO(file, " gave: ", outcome.errors);
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.rfind(file + ": ", 0) == 0);
  CHECK(outcome.errors.find(cause, file.size()) != std::string::npos);
  CHECK(std::count(outcome.errors.begin(), outcome.errors.end(), '\n') == 1);
}

}  // namespace

#ifdef HAVE_ASSIMP

namespace {

struct Solid {
  std::vector<glm::dvec3> points;
  std::vector<std::vector<int>> faces;
};

Solid prism(const std::vector<glm::dvec2>& outline, double depth) {
  const int count = int(outline.size());
  Solid solid{{}, {{}, {}}};
  for (const glm::dvec2& point : outline) solid.points.emplace_back(point, depth);
  for (const glm::dvec2& point : outline) solid.points.emplace_back(point, 0);
  for (int i = 0; i < count; ++i) {
    const int next = (i + 1) % count;
    solid.faces[0].push_back(i);
    solid.faces[1].push_back(2 * count - 1 - i);
    solid.faces.push_back({i, i + count, next + count, next});
  }
  return solid;
}

// Its concave outline has an area of 0.36, and sides of 1 and sqrt(0.4).
Solid arrowhead() { return prism({{0.6, 0}, {0, 0.8}, {-0.6, 0}, {0, 0.2}}, 0.3); }

Solid moved(Solid solid, const glm::dvec3& offset) {
  for (glm::dvec3& point : solid.points) point += offset;
  return solid;
}

std::string textOf(const glm::dvec3& point) {
  std::ostringstream text;
  text << std::setprecision(14) << point.x << ' ' << point.y << ' ' << point.z;
  return text.str();
}

std::string asObj(const Solid& solid, const std::string& afterPoint = "") {
  std::string text;
  for (const glm::dvec3& point : solid.points) text += "v " + textOf(point) + afterPoint + '\n';
  for (const std::vector<int>& face : solid.faces) {
    text += 'f';
    for (const int corner : face) text += ' ' + std::to_string(corner + 1);
    text += '\n';
  }
  return text;
}

template <class Value>
std::string bytesOf(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// The body of a PLY or OFF file.
std::string rowsOf(const Solid& solid, bool binary) {
  std::string rows;
  for (const glm::dvec3& point : solid.points)
    rows += binary ? bytesOf(point) : textOf(point) + '\n';
  for (const std::vector<int>& face : solid.faces) {
    rows += binary ? bytesOf(std::uint8_t(face.size())) : std::to_string(face.size());
    for (const int corner : face) rows += binary ? bytesOf(corner) : ' ' + std::to_string(corner);
    if (!binary) rows += '\n';
  }
  return rows;
}

std::string asOff(const Solid& solid) {
  return "OFF\n" + std::to_string(solid.points.size()) + ' ' + std::to_string(solid.faces.size()) +
         " 0\n" + rowsOf(solid, false);
}

std::string asPly(const Solid& solid, bool binary) {
  std::ostringstream header;
  header << "ply\nformat " << (binary ? "binary_little_endian" : "ascii") << " 1.0\n"
         << "comment saved in C:\\scans\\\nelement vertex " << solid.points.size()
         << "\nproperty double x\nproperty double y\nproperty double z\nelement face "
         << solid.faces.size() << "\nproperty list uchar int vertex_indices\nend_header\n";
  return header.str() + rowsOf(solid, binary);
}

std::vector<Facet> facetsOf(const Solid& solid) {
  std::vector<Facet> facets;
  for (const std::vector<int>& face : solid.faces) {
    std::vector<Corner> polygon;
    polygon.reserve(face.size());
    for (const int corner : face) polygon.push_back({solid.points[corner]});
    triangulate(polygon, facets);
  }
  return facets;
}

std::string floatsOf(const Facet& facet) {
  return bytesOf(glm::mat3(facet[0].position, facet[1].position, facet[2].position));
}

std::string asStl(const Solid& solid, bool binary) {
  const std::vector<Facet> facets = facetsOf(solid);
  std::string file = "solid even when binary";
  file.resize(79, ' ');
  file += '\n';
  if (binary) file += bytesOf(std::uint32_t(facets.size()));
  for (const Facet& facet : facets) {
    if (binary) {
      file += bytesOf(glm::vec3(0)) + floatsOf(facet) + bytesOf(std::uint16_t(0));
      continue;
    }
    file += "facet normal 0 0 0\nouter loop\n";
    for (const Corner& corner : facet) file += "vertex " + textOf(corner.position) + '\n';
    file += "endloop\nendfacet\n";
  }
  return file + (binary ? "" : "endsolid\n");
}

// The data goes in a second file. Node 0 is the scene's root. Accessor 0 holds the positions, 1 a
// zero for every joint, and 2 weights that give all to the first.
std::string asGltf(const std::vector<Facet>& facets, const std::string& nodes,
                   const std::string& more = "", const std::string& morePrimitive = "}") {
  const std::size_t count = 3 * facets.size();
  std::string bytes;
  for (const Facet& facet : facets) bytes += floatsOf(facet);
  bytes.append(4 * count, '\0');
  for (std::size_t i = 0; i < count; ++i) bytes += bytesOf(glm::vec4(1, 0, 0, 0));
  bytes += bytesOf(glm::mat4(1));
  write("triangles.bin", bytes);
  std::ostringstream json;
  json << R"({"asset":{"version":"2.0"},)" << more << R"("scene":0,"scenes":[{"nodes":[0]}],)"
       << R"("nodes":[)" << nodes << R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0)"
       << morePrimitive << R"(}]}],"buffers":[{"uri":"triangles.bin","byteLength":)" << bytes.size()
       << R"(}],"bufferViews":[{"buffer":0,"byteLength":)" << bytes.size() << R"(}],"accessors":[)"
       << R"({"bufferView":0,"componentType":5126,"type":"VEC3","count":)" << count << "},"
       << R"({"bufferView":0,"componentType":5121,"type":"VEC4","count":)" << count
       << R"(,"byteOffset":)" << 12 * count << "},"
       << R"({"bufferView":0,"componentType":5126,"type":"VEC4","count":)" << count
       << R"(,"byteOffset":)" << 16 * count << "},"
       << R"({"bufferView":0,"componentType":5126,"type":"MAT4","count":1,"byteOffset":)"
       << 32 * count << "}]}";
  return json.str();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string asUtf16(const std::string& ascii, bool isBigEndian) {
  std::string bytes = isBigEndian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii)
    bytes += isBigEndian ? std::string{0, letter} : std::string{letter, 0};
  return bytes;
}

std::string inCapitals(std::string text) {
  for (char& letter : text) letter = char(std::toupper(letter));
  return text;
}

Shape read(const std::string& name, const std::string& bytes) {
  return readShape(write(name, bytes));
}

double areaOf(const Shape& shape) {
  double area = 0;
  for (const Shape::Part& part : shape.parts) {
    for (const auto& [a, b, c] : part.facets) {
      area += glm::length(glm::cross(b.position - a.position, c.position - a.position)) / 2;
    }
  }
  return area;
}

void checkIsArrowhead(const std::string& name, const std::string& bytes) {
  INFO(name, ": ", bytes.substr(0, 200));
  Shape shape;
  REQUIRE_NOTHROW(shape = read(name, bytes));
  CHECK(areaOf(shape) == doctest::Approx(2 * 0.36 + 0.3 * 2 * (1 + std::sqrt(0.4))).epsilon(1e-5));
  const Model model = makeModel(shape);
  CHECK(model.points.size() == 8);
  CHECK(model.triangles.size() == 12);
  const glm::vec3 size = 2.f * glm::normalize(glm::vec3(1.2, 0.8, 0.3));
  CHECK(glm::distance(model.subject.high - model.subject.low, size) < 1e-4f);
}

void checkRefusal(const std::string& name, const std::string& bytes, const std::string& cause) {
  std::string said = "nothing";
  try {
    makeModel(read(name, bytes));
  } catch (const std::runtime_error& error) {
    said = error.what();
  }
  CHECK_MESSAGE(said.find(cause) != std::string::npos, name, " gave: ", said);
}

void checkColour(const Shape& shape, std::size_t facet, const glm::vec3& expected) {
  INFO("facet ", facet);
  CHECK(glm::distance(shape.parts.at(0).facets.at(facet)[0].colour, expected) < 0.01f);
}

// As many facets as its twin has, each starting from one of the twin's corners.
void checkSameCorners(const Shape& shape, const Shape& twin, double scale) {
  const std::vector<Facet>& facets = shape.parts.at(0).facets;
  REQUIRE(facets.size() == twin.parts.at(0).facets.size());
  double worst = 0;
  for (const Facet& facet : facets) {
    double nearest = HUGE_VAL;
    for (const Facet& other : twin.parts.at(0).facets) {
      for (const Corner& corner : other) {
        nearest = std::min(nearest, glm::distance(scale * facet[0].position, corner.position));
      }
    }
    worst = std::max(worst, nearest);
  }
  CHECK(worst < 1e-4);
}

// What the lesson prints for a model that it can show.
Outcome outcomeOf(Lesson& lesson) try {
  lesson.press('q');
  throw std::logic_error("q did not quit");
} catch (const Ended& ended) {
  return ended.outcome;
}

const std::string kModels = SOURCE_DIR "/tests/lessons/10_robust_volumes/models/";
const std::string kPoints = "v 0 0 0\nv 2 0 0\nv 0 2 0\n";
const std::vector<Facet> kOneFacet = {{{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}}};

// A triangle that is red in its lower half and blue in its upper, as its image is.
std::string texturedObj(const std::string& name, const std::string& image) {
  Image halves(4, 64);
  for (int y = 0; y < halves.height; ++y) {
    for (int x = 0; x < halves.width; ++x) {
      halves(x, y) = y < 32 ? glm::u8vec4(255, 0, 0, 255) : glm::u8vec4(0, 0, 255, 255);
    }
  }
  halves.save(write("textures/Two Halves.png", ""));
  write(name + ".mtl", "newmtl paint\nKd 0 1 0\nmap_Kd " + image + '\n');
  return write(name + ".obj", "mtllib " + name + ".mtl\nusemtl paint\n" + kPoints +
                                  "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
}

// The rows of the pixels that have much of that channel, and little of the others.
std::vector<int> rowsThatAre(const Image& image, int channel) {
  std::vector<int> rows;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const glm::ivec3 pixel = image.at({x, y});
      const int others = pixel[(channel + 1) % 3] + pixel[(channel + 2) % 3];
      if (pixel[channel] > 60 + 2 * others) rows.push_back(y);
    }
  }
  return rows;
}

Launch smallWindowWith(const std::string& file) { return {{"-geometry", "240x180", file}}; }

}  // namespace

TEST_CASE("a text format gives the same shape however an editor saves it, and wherever it lies") {
  for (const Solid& solid : {arrowhead(), moved(arrowhead(), {5e5, 5.4e6, 100})}) {
    const std::pair<std::string, std::string> files[] = {{"text.OBJ", asObj(solid)},
                                                         {"text.off", asOff(solid)},
                                                         {"text.stl", asStl(solid, false)},
                                                         {"text.ply", asPly(solid, false)}};
    for (const auto& [name, text] : files) {
      checkIsArrowhead(name, text);
      checkIsArrowhead(name, text.substr(0, text.size() - 1));
      checkIsArrowhead(name, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"));
      checkIsArrowhead(name, replaced(text, "\n", "\r"));
      checkIsArrowhead(name, replaced(replaced(text, " ", " \t"), "\n", " \n\n  "));
      checkIsArrowhead(name, replaced(text, "\n", " # 1 2 3\n"));
      checkIsArrowhead(name, replaced(text, ".", ","));
      checkIsArrowhead(name, replaced(replaced(text, " 0.", " ."), "-0.", "-."));
      checkIsArrowhead(name, asUtf16(text, false));
      checkIsArrowhead(name, asUtf16(text, true));
    }
    checkIsArrowhead("doubles.ply", asPly(solid, true));
  }
}

TEST_CASE("exporters' habits leave the shape as it is") {
  const Solid solid = arrowhead();
  const std::string obj = asObj(solid);
  checkIsArrowhead("rgba.obj", asObj(solid, " 0.2 0.4 0.6 1"));
  checkIsArrowhead("continued.obj", replaced(obj, "f ", "f \\\n"));
  checkIsArrowhead("littered.obj", obj + "v 90 0 0\nv 80 0 0\nv 70 0 0\nv nan 0 0\n" +
                                       "f 9 10 11\nf 1 1 2\nf 3 4\nf 5\nl 1 9\np 10\nusemtl x\n");
  checkIsArrowhead("glued.off", replaced(asOff(solid), "OFF\n", "OFF"));
  checkIsArrowhead("capitals.stl", inCapitals(asStl(solid, false)));
  checkIsArrowhead("one_line.stl", replaced(asStl(solid, false), "\n", " "));
  checkIsArrowhead("spaced.stl", replaced(asStl(solid, false), "end", "end "));
  checkIsArrowhead("binary.stl", asStl(solid, true));
  checkIsArrowhead("padded.stl", asStl(solid, true) + std::string(77, '\0'));
  checkIsArrowhead("uncounted.stl", asStl(solid, true).replace(80, 4, 4, '\0'));
  const std::string undercounted = asStl(solid, true).replace(80, 1, 1, '\5');
  checkIsArrowhead("undercounted.stl", undercounted);
  checkIsArrowhead("signed.stl", undercounted + std::string(20, '=') + std::string(80, 'x'));
  const std::size_t firstFace = obj.find('f');
  checkIsArrowhead("faces_first.obj", obj.substr(firstFace) + obj.substr(0, firstFace));
  checkIsArrowhead("scene.gltf", "\xEF\xBB\xBF" + asGltf(facetsOf(solid), R"({"mesh":0})"));

  // The first byte of its data is a line feed.
  const std::string header =
      "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\n"
      "property float y\nproperty float z\nelement face 1\n"
      "property list uchar int vertex_indices\nend_header\n";
  std::string body = floatsOf(kOneFacet[0]) + '\3' + bytesOf(glm::ivec3(0, 1, 2));
  body[0] = '\n';
  CHECK(areaOf(read("line_feed.ply", header + body)) == doctest::Approx(std::sqrt(0.75)));
}

TEST_CASE("big-endian PLY keeps its precision far from the origin") {
  const Solid solid = moved(arrowhead(), {5e5, 5.4e6, 100});
  const std::string little = asPly(solid, true);
  std::string big = replaced(little.substr(0, little.find("end_header")), "little", "big");
  big += "end_header\n";
  const auto add = [&](const std::string& bytes) { big.append(bytes.rbegin(), bytes.rend()); };
  for (const glm::dvec3& point : solid.points) {
    for (int axis = 0; axis < 3; ++axis) add(bytesOf(point[axis]));
  }
  for (const std::vector<int>& face : solid.faces) {
    big += char(face.size());
    for (const int corner : face) add(bytesOf(corner));
  }
  checkIsArrowhead("big.ply", big);
}

TEST_CASE("Collada stays upright however an editor saves it") {
  const std::string collada = R"(<?xml version="1.0"?><COLLADA version="1.4.1">
      <asset><up_axis>
        Z_UP
      </up_axis></asset><library_geometries><geometry id="g"><mesh><source id="s">
      <float_array id="a" count="9"> 0 0 9 0 0 0 1 0 0 </float_array><technique_common>
      <accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
      </accessor></technique_common></source>
      <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
      <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
      </mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="w">
      <node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#w"/></scene></COLLADA>)";
  for (const std::string& bytes : {collada, asUtf16(collada, false)}) {
    CHECK(makeModel(read("spire.dae", bytes)).subject.high.y > 1.9f);
  }
}

TEST_CASE("a staircase has no fin, from whichever corner and in whichever order it is written") {
  std::vector<glm::dvec2> outline = {{0, 0}, {4, 0}, {4, 1}, {3, 1}, {3, 2},
                                     {2, 2}, {2, 3}, {1, 3}, {1, 4}, {0, 4}};
  for (int way = 0; way < 20; ++way) {
    INFO("way ", way);
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    if (way == 10) std::reverse(outline.begin(), outline.end());
    CHECK(areaOf(read("stairs.obj", asObj(prism(outline, 1)))) == doctest::Approx(2 * 10 + 16));
    CHECK(areaOf(read("stairs.off", asOff(prism(outline, 1)))) == doctest::Approx(2 * 10 + 16));
  }
}

TEST_CASE("node transforms apply from the leaf up, to each copy of a part") {
  const Shape shape = read("nodes.gltf", asGltf(kOneFacet, R"(
      {"children":[1,2],"rotation":[0,0,0.70710678,0.70710678]},
      {"mesh":0,"translation":[5,0,0]}, {"mesh":0,"scale":[-2,1,1]})"));
  const std::vector<Facet>& facets = shape.parts.at(0).facets;
  REQUIRE(facets.size() == 2);
  CHECK(glm::distance(facets[0][0].position, {0, 6, 0}) < 1e-5);
  CHECK(glm::distance(facets[1][0].position, {0, -2, 0}) < 1e-5);
}

TEST_CASE("a skinned part follows its joint, not its own node, though they share a name") {
  const std::string gltf = asGltf(
      kOneFacet,
      R"({"children":[1,2]}, {"name":"arm","mesh":0,"skin":0,"translation":[0,-6,0]},
         {"name":"arm","translation":[0,0,3]})",
      R"("skins":[{"joints":[2],"inverseBindMatrices":3}],)", R"(,"JOINTS_0":1,"WEIGHTS_0":2})");
  const Shape shape = read("skinned.gltf", gltf);
  CHECK(glm::distance(shape.parts.at(0).facets.at(0)[0].position, {1, 0, 3}) < 1e-5);
}

TEST_CASE("an FBX bone follows its joint, though a mesh has the same name") {
  checkSameCorners(readShape(kModels + "bone_named_as_mesh.fbx"),
                   readShape(kModels + "bone_named_as_mesh.obj"), 0.01);
}

TEST_CASE("two FBX figures whose joints have the same name each follow their own") {
  // In a figure, @ stands for its number, which is also its place along x.
  const std::string objects = R"(
      Model: @1, "Model::Body@", "Mesh" { Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",@,0,0 } }
      Model: @2, "Model::Hip", "LimbNode" { Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",@,0.5,0 } }
      Geometry: @3, "Geometry::", "Mesh" { Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
        PolygonVertexIndex: *3 { a: 0,1,-3 } }
      Deformer: @4, "Deformer::", "Skin" { }
      Deformer: @5, "SubDeformer::", "Cluster" { Indexes: *3 { a: 0,1,2 }
        Weights: *3 { a: 1,1,1 }
        Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
        TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,@,0,0,1 } })";
  const std::string connections = R"(
      C: "OO",@1,0
      C: "OO",@2,0
      C: "OO",@3,@1
      C: "OO",@4,@3
      C: "OO",@5,@4
      C: "OO",@2,@5)";
  const auto twice = [](const std::string& text) {
    return replaced(text, "@", "1") + replaced(text, "@", "7");
  };
  const std::string fbx = "FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {" + twice(objects) +
                          "}\nConnections: {" + twice(connections) + "}\n";
  const Shape shape = read("pair.fbx", replaced(replaced(fbx, "{", "{\n"), "}", "\n}"));
  CHECK(glm::distance(shape.parts.at(0).facets.at(0)[0].position, {1, 0.5, 0}) < 1e-5);
  CHECK(glm::distance(shape.parts.at(0).facets.at(1)[0].position, {7, 0.5, 0}) < 1e-5);
}

TEST_CASE("OpenSCAD's 3MF is read, or refused for its kind of archive") {
  try {
    const Model model = makeModel(readShape(kModels + "cylinder.3mf"));
    CHECK(model.triangles.size() == 92);
    CHECK(model.up == Up::PlusZ);
  } catch (const std::runtime_error& error) {
    const std::string said = error.what();
    CHECK_MESSAGE(said.find("ZIP64") != std::string::npos, said);
  }
}

TEST_CASE("a format that says that z is up starts so") {
  const std::string amf = R"(<?xml version="1.0"?><amf><object id="1"><mesh><vertices>
      <vertex><coordinates><x>0</x><y>0</y><z>0</z></coordinates></vertex>
      <vertex><coordinates><x>1</x><y>0</y><z>0</z></coordinates></vertex>
      <vertex><coordinates><x>0</x><y>0</y><z>9</z></coordinates></vertex></vertices>
      <volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object></amf>)";
  const Model model = makeModel(read("spire.amf", amf));
  CHECK(model.up == Up::PlusZ);
  CHECK(model.subject.high.y > 1.9f);
  CHECK(read("plain.obj", kPoints + "f 1 2 3\n").up == Up::PlusY);
}

TEST_CASE("each face has the colour that its file gives it") {
  const std::string face = "f 1 2 3\n";
  write("Two Paints.mtl",
        asUtf16(" newmtl Paint #1\n\tKd .5 0,25 1 # mauve\nnewmtl b\nKd 0 1 0", false));
  const Shape painted =
      read("painted.obj", "mtllib two paints.mtl\n" + kPoints + face + "usemtl Paint #1\n" + face +
                              "usemtl b # green\n" + face + "usemtl unknown\n" + face);
  checkColour(painted, 0, kPlainColour);
  checkColour(painted, 1, {0.5, 0.25, 1});
  checkColour(painted, 2, {0, 1, 0});
  checkColour(painted, 3, kPlainColour);

  const Shape partly = read("partly.obj", kPoints + "v 0 0 1 51 102 255\n" + face + "f 4 1 2\n");
  checkColour(partly, 0, kPlainColour);
  checkColour(partly, 1, {0.2, 0.4, 1});

  const std::string rows = "0 0 0 255 0 0\n1 0 0 255 0 0\n0 1 0 255 0 0\n3 0 1 2\n";
  const Shape off = read("colours.off", "COFF\n3 2 0\n" + rows + "3 0 1 2 0 0 255\n");
  checkColour(off, 0, {1, 0, 0});
  checkColour(off, 1, {0, 0, 1});
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
      "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
      "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
  checkColour(read("colours.ply", ply + rows), 0, {1, 0, 0});
  const std::string ofFaces = replaced(ply, "end_header",
                                       "property float diffuse_red\nproperty float "
                                       "diffuse_green\nproperty float diffuse_blue\nend_header");
  checkColour(
      read("faces.ply", replaced(ofFaces, "uchar red\nproperty uchar green\nproperty uchar blue",
                                 "uchar flags") +
                            replaced(rows, "0 1 2\n", "0 1 2 0 0.5 1\n")),
      0, {0, 0.5, 1});
  std::string stl = asStl(arrowhead(), true);
  checkColour(read("viscam.stl", stl.replace(132, 2, bytesOf(std::uint16_t(0x801F)))), 0,
              {0, 0, 1});
  stl.replace(0, 6, "COLOR=");
  checkColour(read("magics.stl", stl.replace(132, 2, bytesOf(std::uint16_t(0x001F)))), 0,
              {1, 0, 0});
  const Shape meshLab = readShape(kModels + "face_colours.stl");
  checkColour(meshLab, 0, {1, 0, 0});
  checkColour(meshLab, 3, {0, 1, 1});
  checkColour(read("plain.ply", asPly(arrowhead(), false)), 0, kPlainColour);
  checkColour(read("plain.stl", asStl(arrowhead(), true)), 0, kPlainColour);

  // In glTF a colour is linear: 0.214 is a screen's middle grey.
  const std::string material =
      R"("materials":[{"pbrMetallicRoughness":{"baseColorFactor":[0.214,0,1,1]}}],)";
  const std::string node = R"({"mesh":0})";
  checkColour(read("a.gltf", asGltf(kOneFacet, node, material, R"(},"material":0)")), 0,
              {0.5, 0, 1});
  checkColour(read("plain.gltf", asGltf(kOneFacet, node)), 0, kPlainColour);
}

TEST_CASE("a material may be a grey, count to 255, and move its texture") {
  write("tiles 2.png", "pixels");
  write("options.mtl",
        "newmtl a\nKd 0.5\nnewmtl b\nKd 51 102 255\n"
        "newmtl c\nmap_Kd -clamp off -s 2 3 -o 0.5 0 0 tiles 2.png\n");
  const Shape shape =
      read("options.obj", "mtllib options.mtl\nvt 1 1\n" + kPoints +
                              "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl c\nf 1/1 2/1 3/1\n");
  checkColour(shape, 0, {0.5, 0.5, 0.5});
  checkColour(shape, 1, {0.2, 0.4, 1});
  CHECK(shape.parts.at(1).facets.at(0)[0].texCoord == glm::vec2(2.5, 3));
}

TEST_CASE("each face of a PLY file may have its own texture, and its own place on it") {
  write("first.png", "one");
  write("second.png", "two");
  const Shape shape = read(
      "scan.ply",
      "ply\nformat ascii 1.0\ncomment TextureFile first.png\ncomment TextureFile second.png\n"
      "element vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 2\n"
      "property list uchar int vertex_indices\nproperty list uchar float texcoord\n"
      "property int texnumber\nend_header\n0 0 0\n1 0 0\n0 1 0\n"
      "3 0 1 2 6 0.5 0 1 0 0 1 0\n3 0 2 1 6 0 0.25 1 0 0 1 1\n");
  CHECK(shape.parts.at(1).facets.at(0)[0].texCoord == glm::vec2(0.5, 0));
  CHECK(shape.parts.at(2).facets.at(0)[0].texCoord == glm::vec2(0, 0.25));
  CHECK(shape.parts.at(2).image.bytes == "two");
}

TEST_CASE("the files that a model names are found, though they were named on another machine") {
  write("moved/Maps/Old Wood.png", "wood");
  write("moved/paints/beside.png", "beside");
  write("textures/above.png", "above");
  const auto imageOf = [](const std::string& library, const std::string& name) {
    write("moved/paints/all.mtl", "newmtl a\nmap_Kd " + name);
    const std::string obj = "mtllib " + library + "\nusemtl a\n" + kPoints + "f 1 2 3\n";
    return read("moved/model.obj", obj).parts.back().image.bytes;
  };
  CHECK(imageOf("paints/all.mtl", R"(C:\work\maps\old wood.png)") == "wood");
  CHECK(imageOf(R"("paints/all.mtl")", R"("Maps/Old Wood.png")") == "wood");
  CHECK(imageOf(R"(.\Paints\all.mtl)", "beside.png") == "beside");
  CHECK(imageOf("paints/all.mtl", "above.png") == "above");
  write("moved/model.mtl", "newmtl a\nmap_Kd above.png");
  CHECK(imageOf("its old name.mtl", "") == "above");

  const std::string gltf = asGltf(facetsOf(arrowhead()), R"({"mesh":0})");
  fs::rename(fs::path(write("spaced.gltf", "")).replace_filename("triangles.bin"),
             write("my data.bin", ""));
  checkIsArrowhead("spaced.gltf", replaced(gltf, "triangles.bin", "my%20data.bin"));
}

TEST_CASE("an embedded texture is taken from the file") {
  const std::string textured =
      R"("images":[{"uri":"data:image/png;base64,cGl4ZWxz"}],"textures":[{"source":0}],)"
      R"("materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],)";
  const Shape shape = read("embedded.gltf", asGltf(kOneFacet, R"({"mesh":0})", textured,
                                                   R"(,"TEXCOORD_0":0},"material":0)"));
  CHECK(shape.parts.at(1).image.bytes == "pixels");
  CHECK(shape.parts.at(1).facets.size() == 1);
}

TEST_CASE("integer texture coordinates give the plain colour and a line that says so") {
  write("wood.png", "pixels");
  const std::string textured =
      R"("images":[{"uri":"wood.png"}],"textures":[{"source":0}],)"
      R"("materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],)";
  const auto fileWith = [&](const std::string& componentType) {
    const std::string gltf =
        asGltf(kOneFacet, R"({"mesh":0})", textured, R"(,"TEXCOORD_0":4},"material":0)");
    return write("pairs.gltf", gltf.substr(0, gltf.size() - 2) +
                                   R"(,{"type":"VEC2","bufferView":0,"count":3,"componentType": )" +
                                   componentType + "}]}");
  };
  CHECK(readShape(fileWith("5126")).parts.at(0).facets.empty());
  CHECK(readShape(fileWith("5121")).parts.at(0).facets.size() == 1);
  Lesson lesson(thisLesson(), smallWindowWith(fileWith("5123")));
  CHECK(outcomeOf(lesson).errors.find("integer texture coordinates") != std::string::npos);
}

TEST_CASE("a texture is found by its name alone, and drawn the right way up") {
  const std::string file = texturedObj("found", R"(C:\Users\me\two halves.PNG)");
  const Image frame = Lesson(thisLesson(), smallWindowWith(file)).frame();
  const std::vector<int> red = rowsThatAre(frame, 0);
  const std::vector<int> blue = rowsThatAre(frame, 2);
  REQUIRE(red.size() > 100);
  REQUIRE(blue.size() > 30);
  CHECK(red[red.size() / 2] < blue[blue.size() / 2]);
}

TEST_CASE("a missing or damaged texture gives the plain colour and one line of warning") {
  write("damaged.png", "no image");
  for (const std::string image : {"missing.png", "damaged.png"}) {
    INFO(image);
    Lesson lesson(thisLesson(), smallWindowWith(texturedObj("lost", image)));
    CHECK(rowsThatAre(lesson.frame(), 1).size() > 100);
    const std::string errors = outcomeOf(lesson).errors;
    CHECK(errors.rfind(image + ": ", 0) == 0);
    CHECK(std::count(errors.begin(), errors.end(), '\n') == 1);
  }
}

TEST_CASE("both sides of a face are lit alike") {
  const std::string points = "v 0 0 0\nv 3 0 0\nv 0 2 -1\n";
  Lesson front(thisLesson(), smallWindowWith(write("front.obj", points + "f 1 2 3\n")));
  Lesson back(thisLesson(), smallWindowWith(write("back.obj", points + "f 1 3 2\n")));
  CHECK(countDifferent(front.frame(), back.frame(), 2) < 30);
}

TEST_CASE("open, flat and badly wound models cast the right shadow") {
  Solid open = arrowhead();
  open.faces.erase(open.faces.begin() + 2);
  std::reverse(open.faces[0].begin(), open.faces[0].end());
  const Strings files = {write("open.obj", asObj(open)),
                         write("mat.obj", "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nf -4 -3 -2 -1\n"),
                         kModels + "chair.obj"};
  for (const std::string& file : files) {
    INFO(file);
    Lesson lesson(thisLesson(), {{"-geometry", "400x300", file}});
    const Verdict verdict = checkRays(lesson, Rules{});
    CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, thisLesson()));
  }
}

TEST_CASE("a bad file is refused for its true cause") {
  checkRefusal("empty.obj", "", "empty");
  checkRefusal("index.obj", kPoints + "f 1 2 4\n", "index");
  checkRefusal("typo.obj", kPoints + "v 1 O.5 1\n", "line 4: \"O.5\" is not a number");
  checkRefusal("short.obj", kPoints + "v 1 1\nv 0 0 1\nf 1 2 4\n", "line 4");
  checkRefusal("nan.obj", kPoints + "v 1 nan 1\nf 1 2 4\n", "finite");
  checkRefusal("infinite.obj", kPoints + "v 1 1e99 1\nf 1 2 4\n", "finite");
  checkRefusal("cloud.obj", kPoints, "no faces");
  checkRefusal("flat.obj", kPoints + "f 1 2 1\nl 1 2 3\n", "no faces");
  checkRefusal("nurbs.obj", kPoints + "surf 0 1 0 1 1 2 3\n", "free-form");

  const Solid solid = arrowhead();
  const std::string ply = asPly(solid, false);
  checkRefusal("header.ply", ply.substr(0, ply.find("end_header")), "header");
  checkRefusal("index.ply", replaced(ply, "4 0 1 2 3", "4 0 1 2 8000000"), "index");
  checkRefusal("index.off", replaced(asOff(solid), "4 0 1 2 3", "4 0 1 2 8"), "index");
  const std::pair<std::string, std::string> wholeFiles[] = {{"cut.ply", ply},
                                                            {"cut_binary.ply", asPly(solid, true)},
                                                            {"cut.off", asOff(solid)},
                                                            {"cut.stl", asStl(solid, false)},
                                                            {"cut_binary.stl", asStl(solid, true)}};
  for (const auto& [name, bytes] : wholeFiles) {
    for (const std::size_t lost : {5, 17, 25, 120}) {
      checkRefusal(name, bytes.substr(0, bytes.size() - lost), "cut short");
    }
  }

  for (const std::string name : {"KHR_mesh_quantization", "EXT_meshopt_compression", "A_new_one"}) {
    const std::string needs = R"("extensionsRequired": ["KHR_materials_unlit", ")" + name + "\"],";
    checkRefusal("needy.gltf", asGltf(kOneFacet, R"({"mesh":0})", needs), name);
  }
  const std::string instanced = R"({"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{}}})";
  checkRefusal("instanced.gltf", asGltf(kOneFacet, instanced), "EXT_mesh_gpu_instancing");
  checkRefusal("sliced.3mf", "PK 3D/Objects/object_1.model", "production");
  checkRefusal("typo.gltf", replaced(asGltf(kOneFacet, R"({"mesh":0})"), "]", ""), "damaged");
  checkRefusal("house.skp", "SketchUp Model", "\".skp\" is not supported");
}

TEST_CASE("a glTF index that is out of range is refused, not dropped") {
  // Accessor 4 reads the first corner's 12 bytes as six indices. The last is half of a 1.0f.
  const std::vector<Facet> facets = {{{{{0, 0, 1}}, {{0, 1, 0}}, {{1, 0, 0}}}}};
  const std::string gltf = asGltf(facets, R"({"mesh":0})", "", R"(},"indices":4)");
  const std::string indices =
      R"(,{"bufferView":0,"componentType":5123,"type":"SCALAR","count":6}]})";
  checkRefusal("index.gltf", gltf.substr(0, gltf.size() - 2) + indices, "index is out of range");
}

TEST_CASE("a file that crashes Assimp gets a refusal") {
  // Assimp 5.2 needs a skin's matrices, which are optional. A version that does not is stopped.
  const std::string gltf =
      asGltf(kOneFacet, R"({"children":[1],"mesh":0,"skin":0}, {})", R"("skins":[{"joints":[1]}],)",
             R"(,"JOINTS_0":1,"WEIGHTS_0":2})");
  constexpr int kStopped = 124;
  const Outcome outcome =
      run({"timeout", "5", plainProgram(), write("crash.gltf", gltf)}, plainEnvironment());
  CHECK((outcome.status == kStopped || outcome.errors.find("Assimp crashed") != std::string::npos));
}

TEST_CASE("a file or a model over the limit is refused") {
  const std::string limit = "5000000 triangles";
  checkRefusal("huge.ply", replaced(asPly(arrowhead(), false), "face 6", "face 5000001"), limit);
  checkRefusal("huge.off", "OFF\n3 5000001 0\n", limit);
  // A small file, which shows one part many times.
  std::string children = "1";
  std::string copies = R"(,{"mesh":0})";
  for (int i = 2; i <= 1001; ++i) {
    children += ',' + std::to_string(i);
    copies += R"(,{"mesh":0})";
  }
  const std::string nodes = R"({"children":[)" + children + "]}" + copies;
  checkRefusal("huge.gltf", asGltf(std::vector<Facet>(5000), nodes), limit);
}

TEST_CASE("the lesson refuses in one line, with the file's name and the cause") {
  checkLessonRefuses("no such model.obj", "No such file");
  checkLessonRefuses(BUILD_DIR, "directory");
  checkLessonRefuses(write("letter.txt", "Dear reader, this is no model.\n"), "format");
  const std::string huge = write("huge.stl", "");
  fs::resize_file(huge, 500'000'001);
  checkLessonRefuses(huge, "500 MB");
#ifndef __SANITIZE_ADDRESS__  // It cannot start under a limit.
  fs::resize_file(huge, 500'000'000);
  const std::string limited = R"(ulimit -v 480000; exec "$0" "$1")";
  const Outcome outcome = run({"sh", "-c", limited, plainProgram(), huge}, plainEnvironment());
  CHECK(outcome.status == 1);
  CHECK(outcome.output == huge + ": reading 500 MB...\n");
  CHECK(outcome.errors == huge + ": there is not enough memory for this model\n");
#endif
  fs::remove(huge);
}

#else

TEST_CASE("without Assimp, a model gets a line that says what to install") {
  checkLessonRefuses(write("model.gltf", "{}"), "libassimp-dev");
}

#endif
