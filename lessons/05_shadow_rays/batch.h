// Arithmetic on a batch of numbers at once, one for each ray. Every operation is the same short
// loop, with no branch in it, which a compiler turns into its CPU's vector instructions.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <glm/glm.hpp>

namespace shadow_rays {

constexpr int kBatch = 16;

// A number for each ray. A plain float stands for the same number in all of them.
struct alignas(16) Floats {
  Floats() = default;
  Floats(float same) { values.fill(same); }
  float& operator[](int i) { return values[i]; }
  float operator[](int i) const { return values[i]; }

  std::array<float, kBatch> values;
};

// Left alone, GCC unrolls the whole loop first, and then vectorises only part of what it finds.
template <class Operation, class... Operands>
inline Floats each(Operation operation, const Operands&... operands) {
  Floats result;
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
  for (int i = 0; i < kBatch; ++i) result[i] = operation(operands[i]...);
  return result;
}

inline Floats operator+(const Floats& a, const Floats& b) { return each(std::plus(), a, b); }
inline Floats operator-(const Floats& a, const Floats& b) { return each(std::minus(), a, b); }
inline Floats operator*(const Floats& a, const Floats& b) { return each(std::multiplies(), a, b); }
inline Floats operator/(const Floats& a, const Floats& b) { return each(std::divides(), a, b); }

inline Floats min(const Floats& a, const Floats& b) {
  return each([](float x, float y) { return x < y ? x : y; }, a, b);
}
inline Floats max(const Floats& a, const Floats& b) {
  return each([](float x, float y) { return x > y ? x : y; }, a, b);
}
inline Floats abs(const Floats& a) {
  return each([](float x) { return std::abs(x); }, a);
}
inline Floats sqrt(const Floats& a) {
  return each([](float x) { return std::sqrt(x); }, a);
}

// By repeated squaring, since std::pow takes one number at a time.
inline Floats pow(const Floats& a, int power) {
  constexpr float kTiny = 1e-12f;  // as good as 0, and clear of denormal numbers, which are slow
  if (power == 0) return 1;
  const Floats root = pow(a, power / 2);
  const Floats square = max(root * root, kTiny);
  return power % 2 == 0 ? square : square * a;
}

// A comparison gives 1 for the rays where it holds, and 0 for the others.
inline Floats operator<(const Floats& a, const Floats& b) {
  return each([](float x, float y) { return x < y ? 1.f : 0.f; }, a, b);
}
inline Floats operator>(const Floats& a, const Floats& b) { return b < a; }

// The rays of a batch cannot branch apart, so this takes the place of `if` and `?:`.
inline Floats where(const Floats& condition, const Floats& ifSo, const Floats& ifNot) {
  return each([](float c, float x, float y) { return c != 0 ? x : y; }, condition, ifSo, ifNot);
}

inline bool any(const Floats& condition) {
  int count = 0;
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
  for (const float value : condition.values) count += int(value);
  return count > 0;
}

// A point, a direction or a colour for each ray. A glm::vec3 stands for the same one in all.
struct Vectors {
  Vectors(const Floats& xs, const Floats& ys, const Floats& zs) : x(xs), y(ys), z(zs) {}
  Vectors(const glm::vec3& same) : x(same.x), y(same.y), z(same.z) {}
  glm::vec3 operator[](int i) const { return {x[i], y[i], z[i]}; }

  Floats x;
  Floats y;
  Floats z;
};

inline Vectors operator+(const Vectors& a, const Vectors& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vectors operator-(const Vectors& a, const Vectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vectors operator*(const Vectors& a, const Vectors& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline Vectors operator*(const Floats& a, const Vectors& b) { return {a * b.x, a * b.y, a * b.z}; }

inline Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Floats length(const Vectors& a) { return sqrt(dot(a, a)); }
inline Vectors normalize(const Vectors& a) { return (1 / length(a)) * a; }

inline Vectors where(const Floats& condition, const Vectors& ifSo, const Vectors& ifNot) {
  return {where(condition, ifSo.x, ifNot.x), where(condition, ifSo.y, ifNot.y),
          where(condition, ifSo.z, ifNot.z)};
}

}  // namespace shadow_rays
