// A hash table for millions of points, edges or vertices.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <limits>
#include <vector>

using Number = std::uint32_t;
using Key = glm::u64vec3;

constexpr Number kNone = std::numeric_limits<Number>::max();

// It holds the numbers 0, 1, 2..., which index an array of the caller's. Its two flat arrays
// take a fraction of the time and memory of std::unordered_map's millions of nodes.
class HashTable {
 public:
  explicit HashTable(std::size_t buckets) : newest_(buckets + 1, kNone) {}

  template <class Test>
  Number find(const Key& key, const Test& matches) const {
    Number item = newest_[bucketOf(key)];
    while (item != kNone && !matches(item)) item = older_[item];
    return item;
  }

  Number addNext(const Key& key) {
    Number& newest = newest_[bucketOf(key)];
    older_.push_back(newest);
    newest = Number(older_.size() - 1);
    return newest;
  }

 private:
  std::size_t bucketOf(const Key& key) const {
    return (key.x + key.y * 19349663 + key.z * 83492791) % newest_.size();
  }

  std::vector<Number> newest_;
  std::vector<Number> older_;
};
