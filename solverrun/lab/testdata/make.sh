#!/bin/sh
# Writes format1/lab.db. Give it the pit of commit 522bb96.
pit=$1
target=$(cd "$(dirname "$0")" && pwd)/format1
cd "$(mktemp -d)" || exit
export XDG_DATA_HOME="$PWD/data"
printf '[(10,10,20,20,40), (50,10,60,20,40)]\n[(30,30,40,40,100)]\n' >easy.map
printf '[(0,0,0,0,9), (3,0,3,0,0)]\n[(9,9,9,9,-5)]\n' >short.map
"$pit" run easy.map short.map --label greedy -- sh -c 'echo thinking >&2; echo SSENSEEENNNNNNDD'
"$pit" run easy.map -- sh -c 'exit 3'
"$pit" run easy.map --time 100ms -- sleep 5
"$pit" run easy.map -- true
"$pit" run short.map
cp data/pitwall/lab.db "$target"
