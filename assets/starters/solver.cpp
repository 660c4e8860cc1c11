// A first Pitwall solver. It stops on each checkpoint, nearest first: easy to beat.
// Build it with: c++ -O2 -o solver solver.cpp
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct Field {
  long long x1, y1, x2, y2, energy;
  long long dx(long long x) const { return std::min(std::max(x, x1), x2) - x; }
  long long dy(long long y) const { return std::min(std::max(y, y1), y2) - y; }
};

std::vector<Field> readFields() {
  std::string line;
  std::getline(std::cin, line);
  std::replace_if(line.begin(), line.end(), [](char c) { return c != '-' && (c < '0' || c > '9'); }, ' ');
  std::istringstream numbers(line);
  std::vector<Field> fields;
  for (Field f; numbers >> f.x1 >> f.y1 >> f.x2 >> f.y2 >> f.energy;) fields.push_back(f);
  return fields;
}

// The moves that go from rest to rest along one axis.
std::string straight(long long distance, char forward, char backward) {
  if (distance < 0) return straight(-distance, backward, forward);
  std::string moves;
  for (long long speed = 0; distance > 0 || speed > 0; distance -= speed) {
    if (distance >= (speed + 1) * (speed + 2) / 2) {
      moves += forward;
      ++speed;
    } else if (distance >= speed * (speed + 1) / 2) {
      moves += 'D';
    } else {
      moves += backward;
      --speed;
    }
  }
  return moves;
}

std::string solve(std::vector<Field> left, const std::vector<Field>& /*boosters*/, int seed) {
  long long x = left[0].x1 + (left[0].x2 - left[0].x1) / 2, y = left[0].y1 + (left[0].y2 - left[0].y1) / 2;
  std::string route;
  while (!left.empty()) {
    auto next = std::min_element(left.begin(), left.end(), [&](const Field& a, const Field& b) {
      return std::llabs(a.dx(x)) + std::llabs(a.dy(y)) < std::llabs(b.dx(x)) + std::llabs(b.dy(y));
    });
    long long dx = next->dx(x), dy = next->dy(y);
    std::string across = straight(dx, 'E', 'W'), down = straight(dy, 'S', 'N');
    route += seed % 2 ? across + down : down + across;
    // Lines like these draw in Pitwall's window. In a contest they are just a log.
    std::fprintf(stderr, "@line %lld %lld %lld %lld layer=plan\n", x, y, x + dx, y + dy);
    std::fprintf(stderr, "@value checkpoints left %zu step=%zu\n", left.size(), route.size());
    x += dx;
    y += dy;
    left.erase(next);
  }
  return route.empty() ? "D" : route;  // an empty line would not count
}

int main() {
  // Read exactly two lines: stdin stays open, so waiting for its end would hang.
  std::vector<Field> checkpoints = readFields();
  std::vector<Field> boosters = readFields();
  // pit run --repeat gives each run another seed. Seed any randomness of yours with it, so that a run can be repeated.
  const char* given = std::getenv("PITWALL_SEED");
  int seed = given ? std::atoi(given) : 1;
  std::cerr << checkpoints.size() << " checkpoints\n";           // log to stderr only
  std::cout << solve(checkpoints, boosters, seed) << std::endl;  // endl flushes; the last route counts
}
