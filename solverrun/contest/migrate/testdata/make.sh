#!/bin/sh
# Makes the stores in format1/ and journal/season with the programs of the releases that wrote them.
# Each gets standings.json, as that release ranked it, and format 1 gets query.txt, from the query in docs/results.md.
# usage: make.sh PIT_OF_708f6b4 PIT_OF_522bb96
set -eu
first=$1 second=$2
cd "$(dirname "$0")"
here=$PWD
best=SSENSEEENNNNNN

begin() { rm -rf "${here:?}/$1" && mkdir -p "$here/$1" && cd "$here/$1"; }
track() { printf '[(10,10,20,20,40), (50,10,60,20,40)]\n[(30,30,40,40,%s)]\n' "$2" >"$1"; }
solver() { mkdir -p "$(dirname "$1")" && echo "echo $2" >"$1"; }
team() { printf '[[team]]\nname = "%s"\ndir = "%s"\nrun = ["sh", "s.sh"]\n' "$1" "$2" >>cup.toml; }
week() { printf '[[task]]\nname = "%s"\ntracks = ["%s*.map"]\n%s\n' "$1" "$2" "${3:-}" >>cup.toml; }
start() { "$second" contest cup.toml "$@" >/dev/null 2>&1 || true; }
finish() {
	"$second" contest cup.toml --no-run --json >standings.json 2>/dev/null
	sqlite3 cup.results/results.db "SELECT team, tests.name, verdict, energy FROM results
		JOIN submissions ON submissions.id = results.submission JOIN tests ON tests.id = results.test
		JOIN runs ON runs.id = results.run WHERE NOT replaced AND submissions.listed AND tests.listed
		ORDER BY 1, 2, 3, 4" >query.txt
	rm -f cup.results/lock
}
twoWeeks() {
	solver a/s.sh $best && solver b/s.sh ${best}D
	track a1.map 100 && track a2.map 101 && track b1.map 102
	team A a && team B b && week "Week 1" a
	"$first" contest cup.toml >/dev/null
	week "Week 2" b
	"$first" contest cup.toml --json >standings.json
}

begin journal/season
twoWeeks

# A journal that 2.0 took over has no programs. One result has been judged again since, and has one.
begin format1/from-journal
twoWeeks
solver a/s.sh ${best}DD
start --rerun --team A --track b1
finish

# Four weeks: one final, one with a narrow rerun, one that stays open, and the latest. B leaves, C joins, A is renamed.
begin format1/season
solver a/s.sh $best && solver b/s.sh ${best}D && solver c/s.sh ${best}DD
track a1.map 100 && track b1.map 101 && track b2.map 102 && track c1.map 103 && track d1.map 104 && track d2.map 105
team A a && team B b && week "Week 1" a "final = true"
start
week "Week 2" b && team C c
start
solver a/s.sh ${best}DDD
start --rerun --team A --task "Week 2" --track b2
week "Week 3" c "final = false"
start
sed -i '/name = "B"/,+2c name = "D"\ndir = "b"\nrun = ["sh", "s.sh"]' cup.toml
sed -i 's/name = "A"/name = "Apex"\nformerly = ["A"]/' cup.toml
week "Week 4" d
start
solver c/s.sh $best
start --rerun --team C --track d2
rm a1.map
finish

# A rejected zip is sent again under its name, a build fails, and a track changes.
begin format1/acm
track 1.map 100 && track 2.map 101 && solver a/s.sh E && solver b/s.sh $best
cat >cup.toml <<END
system = "acm"
tracks = ["*.map"]
team = [{name = "A"}, {name = "B"}]
END
block() { printf '[[submission]]\nteam = "%s"\nat = "%s"\n%s\n' "$1" "$2" "$3" >>cup.toml; }
run='run = ["sh", "s.sh"]'
block A 5m "$(printf 'dir = "a"\n%s' "$run")"
block B 7m "$(printf 'dir = "b"\nbuild = ["false"]\n%s' "$run")"
start
solver a/s.sh $best
block A 40m "$(printf 'dir = "a"\n%s' "$run")"
block B 50m "$(printf 'dir = "b"\n%s' "$run")"
start
track 2.map 102
start
finish

# Routes that carry over, and tracks against a target.
begin format1/kinds
track 1.map 100 && track 2.map 101 && mkdir early late tracks
echo $best >early/1.route && echo ${best}D >late/2.route
echo '[(0,0,0,0,5), (3,0,3,0,0)] []' >tracks/t.map && echo EE >tracks/t.route
cat >cup.toml <<END
system = "kirov"
team = [{name = "A"}, {name = "B"}]
task = [
  {name = "R", kind = "routes", tracks = ["*.map"]},
  {name = "T", kind = "tracks", points = 10, targets = [["echo", "E"], ["echo", "EE"]]},
]
submission = [
  {team = "A", task = "R", at = "1m", files = "early"},
  {team = "A", task = "R", at = "2m", files = "late"},
  {team = "B", task = "R", at = "3m", files = "late"},
  {team = "B", task = "T", at = "4m", files = "tracks"},
]
END
start
start --rerun --team A --track 2
finish

# An Olympiad without samples during the contest. One team's interpreter is missing.
begin format1/provisional
track 1.map 100 && solver a/s.sh $best
printf 'system = "olympiad"\n' >cup.toml
team A a && week T "" "final = true"
printf '[[team]]\nname = "B"\nrun = ["ruby9"]\n' >>cup.toml
start --provisional
finish

# B was out of the file while the track changed, so 2.0 ranks its result on the old track.
begin format1/stale
track 1.map 100 && solver a/s.sh ${best}D && solver b/s.sh ${best}DD
printf 'tracks = ["1.map"]\n' >cup.toml
team A a && cp cup.toml alone && team B b && cp cup.toml both
start
mv alone cup.toml && track 1.map 90
start
mv both cup.toml
start
finish
