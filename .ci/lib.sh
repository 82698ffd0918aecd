# Sourced by every check: strict mode, the repository's root and a scratch directory.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'jobs -pr | xargs -r kill; rm -rf "$scratch"' EXIT

scenes=(swarm platformer asteroids tank artillery)

fail() {
	echo "FAIL: $*" >&2
	exit 1
}

# eventually runs a command until it succeeds, for up to a minute.
eventually() {
	local deadline=$((SECONDS + 60))
	until "$@"; do
		((SECONDS < deadline)) || fail "timed out waiting for: $*"
		sleep 0.2
	done
}

# shows_ships succeeds if a PNG has the pink of the swarm's scouts, which neither
# the backdrop nor the panel has.
shows_ships() {
	pngtopnm "$1" | ppmhist -noheader |
		awk '$1 > 150 && $2 < 110 && $3 > 90 && $3 < 170 { pixels += $5 } END { exit pixels < 500 }'
}
