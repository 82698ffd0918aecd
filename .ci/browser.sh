# Serves the browser build on loopback and checks that headless Chromium draws it.
source "$(dirname "$0")/lib.sh"

go build -o "$scratch/web" ./cmd/sandbox/web
"$scratch/web" -dir "$scratch/site" -listen 127.0.0.1:0 >"$scratch/served" &
server=$!
until url=$(grep -so 'http://.*' "$scratch/served"); do
	kill -0 "$server" || fail "the browser build failed"
	sleep 0.5
done

flags=(
	--headless --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=1280,720
	--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync
	--user-data-dir="$scratch/profile" --enable-logging=stderr
)
((EUID != 0)) || flags+=(--no-sandbox) # Chromium's sandbox refuses to run as root.

timeout 180 chromium "${flags[@]}" --virtual-time-budget=5000 --screenshot="$scratch/page.png" "$url?entities=2000" 2>"$scratch/log" &&
	shows_ships "$scratch/page.png" || fail "the page shows no ships: $(<"$scratch/log")"
