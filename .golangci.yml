version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # Buffered writers keep their first error for Flush, and a note that
      # cannot be written to standard error has nowhere else to go.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    gocritic:
      enabled-checks:
        - initClause # a call hidden in an if or a switch
        - ruleguard
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/tools/lint/rules.go
    lll:
      line-length: 130
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
