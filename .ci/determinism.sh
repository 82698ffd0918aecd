# Checks that every target gets the golden hashes.
source "$(dirname "$0")/lib.sh"

# The hashes only cover what the scenes do. Fused operations round differently,
# so no package that the scenes are built from may hold one, used or not.
mapfile -t simulation < <(go list -deps -f '{{if and .Module .Module.Main}}{{.ImportPath}}{{end}}' ./internal/scene)
GOARCH=arm64 go build -gcflags=-S "${simulation[@]}" 2>"$scratch/arm64.s"
grep -qw FMULD "$scratch/arm64.s" || fail "the compiler listed no arm64 arithmetic"
if grep -E '\sFN?M(ADD|SUB)[DS]\s' "$scratch/arm64.s"; then
	fail "fused multiply-add on arm64: wrap the product in float64(...)"
fi

golden() {
	echo "$1"
	go test -run '^TestGoldenHashes$' -timeout 30m "${@:2}" ./internal/scene
}
golden amd64
golden purego -tags purego
GOAMD64=v3 golden GOAMD64=v3
GOARCH=arm64 golden arm64 -exec qemu-aarch64
# A wasm program has little room for its environment.
GOOS=js GOARCH=wasm golden wasm -exec "env -i 'PATH=$(dirname "$(command -v node)"):/usr/bin:/bin' $(go env GOROOT)/lib/wasm/go_js_wasm_exec"
