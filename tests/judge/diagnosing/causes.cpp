#include "tests/judge/diagnosing/causes.h"

#include <algorithm>

namespace {

const std::string kManual = "tests/judge/README.md#";
const std::string kStencil = "lessons/02_stencil_shadow/README.md#";
const std::string kPlanar = "lessons/03_planar_shadow/README.md#";
const std::string kMap = "lessons/07_shadow_map/README.md#";
const std::string kSixMaps = "lessons/08_point_shadow_map/README.md#";
const std::string kVolumes = "lessons/09_shadow_volumes/README.md#";
const std::string kCascades = "lessons/13_cascaded_maps/README.md#";

const std::vector<Explanation> kExplanations = {
    {Cause::NoShadow, "no shadow shows",
     "The switch turns on a pass or a map, but it darkens nothing. The shadow may lie under the "
     "floor, fail the stencil test, or be lost to a huge bias.",
     kStencil + "the-shadow-is-drawn-but-cant-be-seen"},
    {Cause::PlanesOnly, "right on planes only",
     "The shadows on the floor and the walls are right, but no caster shades itself or another. "
     "That is all that planar shadows can do: if they were the task, judge with --planes.",
     kPlanar + "the-limit"},
    {Cause::LightBeforeCamera, "light placed before the camera",
     "The shadows fit the light's position in the world, but GL lights the scene from that "
     "position relative to the eye. Call glLightfv(GL_POSITION) after the camera's matrix is set.",
     kManual + "the-light-was-placed-before-the-camera"},
    {Cause::StraightDown, "shadow ignores the light",
     "Each shadow lies straight under its caster, wherever the light is. Project from the light.",
     kManual + "the-shadow-is-cast-from-somewhere-else"},
    {Cause::OtherLight, "cast from somewhere else",
     "The shadows are right for a light, but not for the one that lights the scene. Give the "
     "shadows and glLightfv the same four numbers, under the same matrix.",
     kManual + "the-shadow-is-cast-from-somewhere-else"},
    {Cause::Inversion, "inversion",
     "Light and shadow have changed places, or only overlaps are dark. With volumes, the eye is "
     "inside one and the count starts wrong; otherwise a comparison is the wrong way round.",
     kVolumes + "the-shadows-invert"},
    {Cause::Overhang, "overhang",
     "The shadow goes on past its receiver's edge, as if the plane had no end. Mark the receiver "
     "in the stencil, and draw the shadow only there.",
     kStencil + "the-shadow-hangs-in-the-air"},
    {Cause::OverCaster, "painted over a caster",
     "The plane's shadow is painted over things that stand in front of it. Draw those afterwards, "
     "or mark where the receiver is seen, and draw the shadow only there.",
     kPlanar + "the-shadow-leaves-its-receiver"},
    {Cause::Floats, "the shadow floats",
     "The casters are flattened onto a plane that lies clear of the receiver, so the shadow hangs "
     "in front of it. Use the receiver's own plane, and glPolygonOffset in place of a lift.",
     kManual + "the-shadow-floats"},
    {Cause::BehindReceiver, "cast from behind the receiver",
     "What lies on the receiver's far side throws a shadow back towards the light. Clip the "
     "casters to the light's side of the plane.",
     kPlanar + "what-is-behind-the-plane-casts-a-shadow"},
    {Cause::BeyondLight, "cast from beyond the light",
     "What lies on the light's far side throws a second, mirrored shadow. Leave out all that is "
     "behind the light (w or q below 0).",
     kMap + "a-second-shadow-lies-behind-the-light"},
    {Cause::SolidCutOut, "a cut-out casts a solid shadow",
     "The caster has holes that its shadow lacks. Keep its texture and the alpha test on in the "
     "pass that makes the shadow. Volumes cannot: if they were the task, judge with "
     "--solid-cut-outs.",
     kCascades + "leaves-cast-solid-squares"},
    {Cause::BarePlane, "a plane gets no shadow",
     "The shadows on some planes are right, but another that they reach has none. Each plane needs "
     "its own shadow matrix and its own pass.",
     kPlanar + "the-limit"},
    {Cause::SilentCaster, "a caster casts nothing",
     "Shadows are drawn, but some object has none. It may be left out of the "
     "shadow pass, culled there, or outside the light's view.",
     kVolumes + "a-single-quad-casts-no-shadow"},
    {Cause::CulledFaces, "culled faces cast nothing",
     "The shadow has gaps where only back faces hide the light, as in an open mesh such as the "
     "teapot. Turn GL_CULL_FACE off while you flatten the casters.",
     kVolumes + "a-single-quad-casts-no-shadow"},
    {Cause::OverlapsCancel, "overlaps cancel",
     "Where two shadows meet, the surface is lit. Count the volumes in the stencil; do not invert "
     "a bit.",
     kVolumes + "overlapping-shadows-cancel"},
    {Cause::Detachment, "detachment",
     "The shadow is missing wherever its caster is close, so it comes loose. The bias is too "
     "large.",
     kMap + "the-shadow-comes-loose"},
    {Cause::EndsEarly, "the shadow ends early",
     "The shadow is missing wherever its caster is far off. Extrude the volumes to infinity.",
     kVolumes + "the-shadow-ends-early"},
    {Cause::OutsideLightView, "outside the light's view",
     "There are shadows within one cone from the light, and none outside it. Widen the light's "
     "view, or use more maps.",
     kSixMaps + "shadows-fall-in-one-direction-only"},
    {Cause::Acne, "acne",
     "Lit surfaces shadow themselves, in stripes or specks. Their depths need a bias, such as "
     "glPolygonOffset gives.",
     kMap + "surfaces-are-striped"},
    {Cause::DepthFight, "z-fighting",
     "The shadow is in the right place, but shows only in stripes or specks: it fights with its "
     "receiver in the depth test.",
     kPlanar + "the-shadow-flickers"},
    {Cause::BlockyEdges, "blocky edges",
     "The shadows are in the right place, but their edges stray to both sides in steps. Use a "
     "larger map, or fit the light's view to the scene.",
     kMap + "edges-are-blocky"},
    {Cause::DoubleDarkening, "double darkening",
     "The shadow is darker where more polygons hide the light. Let the stencil darken each pixel "
     "once.",
     kPlanar + "overlaps-are-darker"},
    {Cause::OddColour, "not a shadow's colour",
     "The shadow is bright or strongly coloured. A shadow only takes light away.",
     kManual + "the-shadow-has-the-wrong-colour"},
    {Cause::IgnoresFog, "the shadow ignores the fog",
     "The shadow is darker than the fog in front of it. Keep the fog on when you draw it.",
     kCascades + "shadows-stay-dark-in-fog"},
    {Cause::StillLit, "the shadow is lit",
     "The flattened casters are drawn under GL_LIGHTING, so they show their own materials. Turn it "
     "off, and give them all one dark colour.",
     kManual + "the-shadow-has-the-wrong-colour"},
};

}  // namespace

const std::vector<Explanation>& allExplanations() { return kExplanations; }

const Explanation& explain(Cause cause) {
  return *std::find_if(kExplanations.begin(), kExplanations.end(),
                       [&](const Explanation& each) { return each.cause == cause; });
}
