#!/bin/sh
# How `home` was written, by `record.sh PROGRAM` with the program of release 0.2.0. It stops between
# two runs, with clocks running, and with some mail sent and some yet to be.
set -eu
program=$1 work=$(mktemp -d) secret=0123456789abcdef
home=$work/home now=2026-02-05T12:00:00Z
hive() { "$program" --home "$home" --now "$now" "$@"; }
field() { sed -n "s/.*\"$1\": *\"\([^\"]*\)\".*/\1/p" | head -n 1; }
duel() { hive challenge "$2" --color white --player "$1" --json | field game_id; }
run_at() { for now in "$@"; do hive run --no-publish; done; }

hive init --address 999:1/100.9 --link 999:1/100,PW --timezone UTC
echo "web_secret = $secret" >>"$home/chesshive.conf"
run_at $now

# Ida is to move, has been offered a draw, and has been reminded. Hal has left an answer.
slow=$(duel Hal Ida)
hive accept "$slow" --player Ida
hive move "$slow" e4 --player Hal
hive if "$slow" e5 Nf3 --player Hal
hive draw "$slow" --player Hal
# Kim has been told of a challenge. Rex has turned such mail off, and Dot gets a digest.
duel Jo Kim
printf 'NOTIFY OFF\r' | hive door --player Rex --terminal ascii
printf 'DIGEST ON\r2\r' | hive door --player Dot --terminal ascii
# Lou has been told that one tournament is off, and will be told of another.
for cup in Cup Vase; do
    hive tournament create $cup --starts 2026-03-01T12:00:00Z --json | field tournament_id >"$work/$cup"
    hive tournament enter "$(cat "$work/$cup")" --player Lou
done
hive tournament cancel "$(cat "$work/Cup")"
run_at 2026-02-05T13:00:00Z 2026-02-06T12:00:00Z 2026-02-07T12:00:00Z

# Flo's move gives way to an earlier one, which a copy of the home makes.
cp -r "$home" "$work/copy"
(home=$work/copy && hive move 1 e4 --player Gil && hive export "$work/history")
now=2026-02-07T13:00:00Z
hive move 1 d4 --player Flo
hive import "$work/history"
quick=$(duel Max Ned)
hive accept "$quick" --player Ned

# Pat's credits came by a request with an id, and bought a move that is not used.
"$program" --home "$home" --now $now serve --listen 127.0.0.1:18420 &
curl --fail --retry 20 --retry-connrefused --noproxy '*' -H 'X-ChessHive-User: Pat' \
    -H "X-ChessHive-Secret: $secret" -H 'Content-Type: application/json' -d '{"amount": 100}' \
    'http://127.0.0.1:18420/api?endpoint=grant&request_id=order-1'
kill $! && wait
hive move 2 e4 --player Pat
hive move 3 e4 --player Pat
hive buy-move --player Pat
run_at 2026-02-07T18:00:00Z

hive move "$quick" c4 --player Max
hive tournament cancel "$(cat "$work/Vase")"

kept=$(dirname "$0")/home
mkdir "$kept"
cp "$home/chesshive.db" "$home/chesshive.key" "$kept"
printf 'address = 999:1/100.9\nlink = 999:1/100,PW\n' >"$kept/chesshive.conf"
