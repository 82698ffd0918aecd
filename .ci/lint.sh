# Vets and lints every module, and checks that generated code is fresh.
source "$(dirname "$0")/lib.sh"

PATH=$(go env GOPATH)/bin:$PATH
for module in . bench/peers internal/kernel/gen; do
	(cd "$module" && go vet ./... && golangci-lint run --allow-parallel-runners ./...)
done

go generate ./internal/kernel
[[ -z $(git status --porcelain internal/kernel) ]] ||
	fail "generated code is stale: run go generate ./internal/kernel and commit the result"
