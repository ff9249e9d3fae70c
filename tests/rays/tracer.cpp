#include "tests/rays/tracer.h"

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <glm/glm.hpp>
#include <numeric>

namespace {

RTCRay makeRay(glm::vec3 origin, glm::vec3 direction, float from, float to) {
  return {origin.x,    origin.y, origin.z, from, direction.x, direction.y,
          direction.z, 0,        to,       ~0U,  0,           0};
}

// Embree aborts on NaN, and on numbers whose squares a float cannot hold.
bool canTrace(glm::vec3 origin, glm::vec3 direction, float from, float to) {
  const glm::vec3 limit(1e18f);
  return glm::all(glm::lessThan(glm::abs(origin) + glm::abs(direction), limit)) && from <= to;
}

thread_local const Tracer::Filter* filter = nullptr;  // that of the ray being traced

void applyFilter(const RTCFilterFunctionNArguments* query) {
  if (!*filter) return;
  const RTCHit hit = rtcGetHitFromHitN(query->hit, query->N, 0);
  const float distance = RTCRayN_tfar(query->ray, query->N, 0);
  if (!(*filter)({distance, int(hit.primID), {hit.u, hit.v}})) query->valid[0] = 0;
}

#if EMBREE_MAJOR >= 4
void intersect(RTCScene scene, RTCRayHit* ray) { rtcIntersect1(scene, ray); }
void occlude(RTCScene scene, RTCRay* ray) { rtcOccluded1(scene, ray); }
#else
void intersect(RTCScene scene, RTCRayHit* ray) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, ray);
}
void occlude(RTCScene scene, RTCRay* ray) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcOccluded1(scene, &context, ray);
}
#endif

}  // namespace

Tracer::Tracer(const std::vector<Triangle>& triangles) {
  static RTCDevice device = rtcNewDevice("threads=1");
  scene_ = rtcNewScene(device);
  rtcSetSceneFlags(scene_, RTC_SCENE_FLAG_ROBUST);  // No ray slips between two triangles.
  if (!triangles.empty()) {
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t count = triangles.size();
    void* vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             sizeof(glm::vec3), 3 * count);
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
    std::copy(triangles.begin(), triangles.end(), static_cast<Triangle*>(vertices));
    std::iota(indices, indices + 3 * count, 0U);
    rtcSetGeometryIntersectFilterFunction(mesh, applyFilter);
    rtcSetGeometryOccludedFilterFunction(mesh, applyFilter);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene_, mesh);
    rtcReleaseGeometry(mesh);
  }
  rtcCommitScene(scene_);
}

Tracer::~Tracer() { rtcReleaseScene(scene_); }

std::optional<Tracer::Hit> Tracer::firstHit(glm::vec3 origin, glm::vec3 direction, float from,
                                            float to, const Filter& counts) const {
  if (!canTrace(origin, direction, from, to)) return std::nullopt;
  filter = &counts;
  RTCRayHit query{makeRay(origin, direction, from, to), {}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  intersect(scene_, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  return Hit{query.ray.tfar, int(query.hit.primID), {query.hit.u, query.hit.v}};
}

bool Tracer::isBlocked(glm::vec3 origin, glm::vec3 direction, float from, float to,
                       const Filter& counts) const {
  if (!canTrace(origin, direction, from, to)) return false;
  filter = &counts;
  RTCRay ray = makeRay(origin, direction, from, to);
  occlude(scene_, &ray);
  return ray.tfar < 0;
}
