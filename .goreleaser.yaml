# "goreleaser release --snapshot --clean" tries this out, and leaves the archives in dist/.
version: 2
project_name: slide

env: [CGO_ENABLED=0]

before:
  hooks:
    # Not in dist/, which must still be empty after the hooks.
    - go run -trimpath ./tools/manual -version {{ .Version }} -date {{ slice .CommitDate 0 10 }} .manual

builds:
  - &program
    id: slide
    binary: slide
    main: ./cmd/slide
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/slide/slide/internal/cli.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: slide-cluster
    binary: slide-cluster
    main: ./cmd/slide-cluster

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - CONTRIBUTING.md
      - CHANGELOG.md
      - docs
      - { src: .manual/man/*, dst: man, strip_parent: true }
      - { src: .manual/completions/*, dst: completions, strip_parent: true }

checksum:
  name_template: checksums.txt

release:
  github: { owner: slide, name: slide }
  draft: true
