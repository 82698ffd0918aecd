# Installs the committed library and sandbox from outside the checkout, as a game
# would while the module is unpublished: from a git URL, then from a module zip.
source "$(dirname "$0")/lib.sh"

module=github.com/volley2d/volley
checkout=$PWD
go mod download
# Each route starts with an empty module cache, and fills it from the usual one.
dependencies=file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)
export GOFLAGS="-modcacherw -trimpath"

# try builds a game and the sandbox at a version, in a new directory.
try() {
	mkdir "$scratch/$1" && cd "$scratch/$1"
	export GOMODCACHE=$scratch/$1-cache GOBIN=$PWD
	cp "$checkout/.ci/testdata/game.go" .
	go mod init example.com/game
	go get "$module@$2"
	[[ $(go run .) == 600 ]] || fail "the game built from the $1 gave a wrong result"
	go install "$module/cmd/sandbox@$2"
	./sandbox -headless -json -entities 1000 -ticks 10
}

(
	export GOPRIVATE=$module GOPROXY=$dependencies GIT_ALLOW_PROTOCOL=file
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$checkout.insteadOf GIT_CONFIG_VALUE_0=https://$module
	try repository "$(git rev-parse HEAD)"
)

(
	version=v0.1.0
	versions=$scratch/proxy/$module/@v
	mkdir -p "$versions"
	git archive --prefix="$module@$version/" -o "$versions/$version.zip" HEAD . ':!bench/peers' ':!internal/kernel/gen'
	git show HEAD:go.mod >"$versions/$version.mod"
	echo "{\"Version\": \"$version\"}" >"$versions/$version.info"
	echo "$version" >"$versions/list"
	export GOPROXY=file://$scratch/proxy,$dependencies GONOSUMDB=$module
	try zip "$version"
)
