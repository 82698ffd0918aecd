version: "2"

run:
  build-tags: [window]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - dupl
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 35
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all]
    unconvert:
      # float64(a*b) looks redundant, but it forbids a fused multiply-add.
      fast-math: false
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      # avo programs import its instructions by dot, so that they read as assembly.
      - path: (^|/)internal/kernel/gen/
        text: should not use dot imports

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/volley2d/volley]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
