#!/usr/bin/env python3
"""A first Pitwall solver. It stops on each checkpoint, nearest first: easy to beat."""
import ast
import os
import sys

# pit run --repeat gives each run another seed. Seed any randomness of yours with it, so that a run can be repeated.
SEED = int(os.environ.get("PITWALL_SEED", 1))


def straight(distance, forward, backward):
    """Moves that go from rest to rest along one axis."""
    if distance < 0:
        distance, forward, backward = -distance, backward, forward
    moves, speed = [], 0
    while distance > 0 or speed > 0:
        if distance >= (speed + 1) * (speed + 2) // 2:
            moves.append(forward)
            speed += 1
        elif distance >= speed * (speed + 1) // 2:
            moves.append("D")
        else:
            moves.append(backward)
            speed -= 1
        distance -= speed
    return "".join(moves)


def solve(checkpoints, boosters):
    x1, y1, x2, y2, _ = checkpoints[0]
    x, y = x1 + (x2 - x1) // 2, y1 + (y2 - y1) // 2

    def way_to(field):
        x1, y1, x2, y2, _ = field
        return min(max(x, x1), x2) - x, min(max(y, y1), y2) - y

    route, left = [], checkpoints[1:]
    while left:
        field = min(left, key=lambda f: sum(map(abs, way_to(f))))
        left.remove(field)
        dx, dy = way_to(field)
        across, down = straight(dx, "E", "W"), straight(dy, "S", "N")
        route.append(across + down if SEED % 2 else down + across)
        # Lines like these draw in Pitwall's window. In a contest they are just a log.
        print("@line", x, y, x + dx, y + dy, "layer=plan", file=sys.stderr)
        print("@value checkpoints left", len(left), f"step={sum(map(len, route))}", file=sys.stderr)
        x, y = x + dx, y + dy
    return "".join(route) or "D"  # an empty line would not count


def main():
    # Read exactly two lines: stdin stays open, so waiting for its end would hang.
    checkpoints = ast.literal_eval(sys.stdin.readline())
    boosters = ast.literal_eval(sys.stdin.readline())
    print(len(checkpoints), "checkpoints", file=sys.stderr)  # log to stderr only
    print(solve(checkpoints, boosters), flush=True)  # the last route counts


if __name__ == "__main__":
    main()
