#!/usr/bin/env python3
"""A first bot for Pitwall's snake arena. It plays one game: python3 snake_bot.py [ROOM_URL [NAME]]"""
import http.client
import json
import os
import sys
import urllib.parse

NAME, TYPE = "Starter", "python"  # pythons eat eggs, rubies gems
STEPS = [(-1, 0), (0, -1), (1, 0), (0, 1)]  # left, up, right, down


def choose(board, info, me):
    """The safe direction that leads closest to food."""
    width, height = board["size"]
    food, poison = (info["eggs"], info["gems"]) if TYPE == "python" else (info["gems"], info["eggs"])
    deadly = board["walls"] + poison + [cell for snake in info["snakes"] for cell in snake["body"]]

    def cost(direction):
        (x, y), (dx, dy) = me["body"][0], STEPS[direction]
        x, y = (x + dx) % width, (y + dy) % height  # the board wraps
        return [x, y] in deadly, min((abs(x - fx) + abs(y - fy) for fx, fy in food), default=0)

    return min(((me["direction"] + turn) % 4 for turn in (0, 1, 3)), key=cost)


def main():
    url = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("PITWALL_ROOM", "http://127.0.0.1:4567/room/0/")
    room = urllib.parse.urlsplit(url)
    connection = http.client.HTTPConnection(room.netloc)

    def call(action, **form):
        path = room.path.rstrip("/") + "/" + action
        connection.request("POST" if form else "GET", path, urllib.parse.urlencode(form) or None)
        answer = json.load(connection.getresponse())
        if "error" in answer:
            hint = "; a room's address ends like /room/0/" if action == "map" else ""
            sys.exit(answer["error"] + hint)
        return answer

    board = call("map")
    seat, info = call("add", name=sys.argv[2] if len(sys.argv) > 2 else NAME, type=TYPE)  # add and turn answer after the next tick
    if "id" not in seat:
        sys.exit(seat["status"])
    print("Joined. The game is at", url, flush=True)
    while info["status"] != "finished":
        direction = choose(board, info, info["snakes"][seat["seq"]])
        _, info = call("turn", id=seat["id"], direction=direction, round=info["round"])
    me = info["snakes"][seat["seq"]]
    print("Finished after", info["round"], "rounds,", "alive" if me["alive"] else "dead", "at length", me["length"])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
