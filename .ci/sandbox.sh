# Runs the sandbox with no display, and cross-compiles it.
source "$(dirname "$0")/lib.sh"

unset DISPLAY WAYLAND_DISPLAY
go build -o "$scratch/sandbox" ./cmd/sandbox

for scene in "${scenes[@]}"; do
	"$scratch/sandbox" -headless -scene "$scene" -ticks 120
done

"$scratch/sandbox" -headless -json -ticks 100 | tee "$scratch/report.json"
node -e '
	const report = require(process.argv[1]), assert = require("assert");
	assert.equal(report.entities, 100000);
	assert(Math.abs(report.shots / report.ticks - 2000) < 100, "shots a step");
	assert(Math.abs(report.contacts / report.ticks - 50000) < 5000, "contacts a step");
	assert(report.step_ms > 0 && typeof report.hash === "string");
' "$scratch/report.json"

status=0
"$scratch/sandbox" -entities 100 2>"$scratch/error" || status=$?
((status == 1)) && grep -e -headless "$scratch/error" ||
	fail "with no display, want status 1 and a hint of -headless, not $status: $(<"$scratch/error")"

for target in windows/amd64 darwin/arm64; do
	echo "building for $target"
	GOOS=${target%/*} GOARCH=${target#*/} CGO_ENABLED=0 go build -o "$scratch/cross" ./cmd/sandbox
done
