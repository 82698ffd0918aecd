# Runs the drawing tests and drives the sandbox in a real window, on a display of its own.
[[ ${1-} == --on-xvfb ]] || exec xvfb-run -a -s '-screen 0 1280x720x24' bash "$0" --on-xvfb
source "$(dirname "$0")/lib.sh"

go test -tags window ./render/...
go build -o "$scratch/sandbox" ./cmd/sandbox

"$scratch/sandbox" -ticks 10 -screenshot "$scratch/swarm.png"
shows_ships "$scratch/swarm.png" || fail "the swarm's screenshot shows no ships"

capture() { xwd -root -silent | xwdtopnm 2>/dev/null; }
picture() { capture | cksum; }
is_drawing() { capture | pnmtopng >"$scratch/now.png" && shows_ships "$scratch/now.png"; }
differs_from() { [[ $(picture) != "$1" ]]; }
is_still() {
	local before
	before=$(picture)
	sleep 0.5
	! differs_from "$before"
}
# changes runs xdotool, and expects a new picture that then holds still.
changes() {
	local before
	before=$(picture)
	echo "xdotool $*"
	xdotool "$@"
	eventually differs_from "$before"
	eventually is_still
}

"$scratch/sandbox" -entities 2000 -screenshot "$scratch/last.png" &
sandbox=$!
timeout 60 xdotool search --sync --onlyvisible --name 'Volley sandbox' windowfocus --sync mousemove 800 300
eventually is_drawing
changes key p h # Paused, and without the panel's running figures.
changes key n
changes key o
changes click 4
changes mousedown 3 sleep 0.5 mousemove 700 400 sleep 0.5 mouseup 3
for number in 2 3 4 5 1; do
	changes key "$number"
	changes key space n
done
xdotool key o Escape
wait "$sandbox"
shows_ships "$scratch/last.png" || fail "the last frame shows no ships"
