version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gochecknoinits
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    rules:
      - linters: [lll]
        path: _test\.go$
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
